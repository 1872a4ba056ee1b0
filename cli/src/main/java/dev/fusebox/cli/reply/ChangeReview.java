package dev.fusebox.cli.reply;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a change request would do. */
public record ChangeReview(
        ChangeRequest request,
        List<ProposedChange> changes,
        Reach reach,
        @Nullable String whyNotApprovable) {
    public record ProposedChange(
            String name,
            @Nullable Map<String, Object> before,
            @Nullable Map<String, Object> after) {}

    public record Reach(
            int circuitCount,
            List<String> services,
            int serviceCount,
            List<String> endpoints,
            int endpointCount,
            double callsPerSecond) {}
}
