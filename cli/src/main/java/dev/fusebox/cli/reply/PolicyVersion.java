package dev.fusebox.cli.reply;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of a policy's history. A deletion has no policy. */
public record PolicyVersion(
        long version,
        long revision,
        @Nullable Map<String, Object> policy,
        @Nullable Long restoredFrom,
        String author,
        String time) {}
