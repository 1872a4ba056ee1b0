package dev.fusebox.cli.reply;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an apply did, or would do. */
public record Plan(
        List<PlannedChange> changes,
        int unchanged,
        int others,
        long revision,
        @Nullable String planId) {
    public record PlannedChange(
            String name,
            @Nullable Map<String, Object> before,
            @Nullable Map<String, Object> after,
            @Nullable HandEdit overwrites,
            @Nullable EndedCandidate ends) {}

    public record HandEdit(long version, String author, String time) {}

    public record EndedCandidate(String mode, long version, String author) {}
}
