package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** A candidate beside the live version. */
public record Comparison(
        Side live, @Nullable Side canary, @Nullable ShadowTally shadow, String summary) {
    public record Side(
            @Nullable Long instances,
            @Nullable Long calls,
            @Nullable Long failures,
            long rejections,
            long rejectedRateLimit,
            long overRateLimit,
            long trips,
            @Nullable Latency latency) {}

    public record ShadowTally(long rejections, long trips) {}
}
