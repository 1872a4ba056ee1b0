package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Latencies;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** From merged histograms with four buckets to each doubling. */
public record Latency(double p50Millis, double p95Millis, double p99Millis) {
    /** Null if it is empty. */
    public static @Nullable Latency of(Map<Integer, Long> histogram) {
        return histogram.isEmpty()
                ? null
                : new Latency(millis(histogram, 0.5), millis(histogram, 0.95), millis(histogram, 0.99));
    }

    private static double millis(Map<Integer, Long> histogram, double share) {
        return RecentTraffic.rounded(Latencies.percentile(histogram, share) / 1e6);
    }
}
