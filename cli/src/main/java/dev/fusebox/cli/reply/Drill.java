package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** A drill, and what has come of it. */
public record Drill(
        String id,
        String action,
        @Nullable Double percent,
        @Nullable Long delayMillis,
        String endpoint,
        @Nullable String service,
        @Nullable String instance,
        String endsAt,
        boolean active,
        long calls,
        long failed,
        long fallbacks)
        implements Scoped {}
