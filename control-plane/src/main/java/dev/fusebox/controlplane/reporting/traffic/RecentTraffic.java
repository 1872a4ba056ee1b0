package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a circuit's instances reported lately, all together. */
@Schema(description = "What a circuit's instances reported in the last 30 s, all together.")
public record RecentTraffic(
        @Schema(description = "Successes, failures, ignored outcomes and rejections.")
        long calls,

        long successes,
        long failures,
        long rejections,

        @Schema(description = "Of the rejections, those by a rate limit.")
        long rejectedRateLimit,

        @Schema(description = "Attempts that a rate limit would have rejected or delayed, if it did not only observe.")
        long overRateLimit,

        long retries,
        long hedges,

        @Schema(description = "Of the failures, those that a drill caused.")
        long drillFailures,

        long timeouts,
        long fallbacks,
        double callsPerSecond,

        @Schema(description = "Of the calls that succeeded or failed. Absent if there were none.") @Nullable
        Double failurePercent,

        @Schema(description = "Of all attempts. Absent if there were none.") @Nullable
        Latency latency,

        @Schema(description = "The most calls at once in any one instance.")
        int peakConcurrency,

        @Schema(description = "Failed attempts by exception class, for the commonest.")
        Map<String, Long> exceptions) {

    static RecentTraffic of(Traffic traffic, double callsPerSecond) {
        long successes = traffic.count(Counter.SUCCESSES);
        long failures = traffic.count(Counter.FAILURES);
        long calls = traffic.calls();
        return new RecentTraffic(
                calls,
                successes,
                failures,
                traffic.rejections(),
                traffic.count(Counter.REJECTED_RATE_LIMIT),
                traffic.count(Counter.OVER_RATE_LIMIT),
                traffic.count(Counter.RETRIES),
                traffic.count(Counter.HEDGES),
                traffic.count(Counter.DRILL_FAILURES),
                traffic.count(Counter.TIMEOUTS),
                traffic.count(Counter.FALLBACKS),
                rounded(callsPerSecond),
                successes + failures == 0 ? null : rounded(failures * 100.0 / (successes + failures)),
                Latency.of(traffic.latency()),
                traffic.peakConcurrency(),
                traffic.exceptions());
    }

    static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
