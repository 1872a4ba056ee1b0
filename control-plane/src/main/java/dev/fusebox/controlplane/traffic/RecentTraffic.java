package dev.fusebox.controlplane.traffic;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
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
        long retries,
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

    /** From merged histograms with four buckets to each doubling. */
    public record Latency(double p50Millis, double p95Millis, double p99Millis) {}

    static RecentTraffic of(Traffic traffic, Duration span) {
        long successes = traffic.count(Counter.SUCCESSES);
        long failures = traffic.count(Counter.FAILURES);
        long rejections = traffic.count(
                Counter.REJECTED_OPEN, Counter.REJECTED_FORCED, Counter.REJECTED_BULKHEAD, Counter.REJECTED_TIMEOUT);
        long calls = successes + failures + rejections + traffic.count(Counter.IGNORED);
        Map<Integer, Long> latency = traffic.latency();
        return new RecentTraffic(
                calls,
                successes,
                failures,
                rejections,
                traffic.count(Counter.RETRIES),
                traffic.count(Counter.TIMEOUTS),
                traffic.count(Counter.FALLBACKS),
                rounded(calls * 1000.0 / span.toMillis()),
                successes + failures == 0 ? null : rounded(failures * 100.0 / (successes + failures)),
                latency.isEmpty()
                        ? null
                        : new Latency(millis(latency, 0.5), millis(latency, 0.95), millis(latency, 0.99)),
                traffic.peakConcurrency(),
                traffic.exceptions());
    }

    private static double millis(Map<Integer, Long> latency, double share) {
        return rounded(Latencies.percentile(latency, share) / 1e6);
    }

    private static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
