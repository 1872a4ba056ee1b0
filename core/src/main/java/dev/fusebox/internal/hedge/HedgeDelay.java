package dev.fusebox.internal.hedge;

import dev.fusebox.internal.traffic.Latencies;
import java.time.Duration;
import java.util.Arrays;

/**
 * Measures the latency that only a share of first attempts exceed. The meter's histogram will not do: it never hears of the slow
 * attempts that hedges beat, so the delay would sink until the budget ran out. Thread-safe.
 */
final class HedgeDelay {
    private static final long SHORTEST = Duration.ofMillis(1).toNanos();
    private static final int MEASURED_EVERY = 32;

    /** How many attempts beyond the delay it needs for a first guess, and how many before the older ones count for half. */
    private static final int FEWEST_BEYOND = 2;

    private static final int MOST_BEYOND = 80;

    private final int[] counts = new int[Latencies.BUCKETS];
    private int total;
    private volatile long nanos = HedgeStage.NEVER;

    long nanos() {
        return nanos;
    }

    synchronized void add(long took, double share) {
        counts[Latencies.bucketOf(took)]++;
        total++;
        if (total % MEASURED_EVERY == 0 && total * share >= FEWEST_BEYOND) {
            measure(total * share);
        }
        if (total * share >= MOST_BEYOND) {
            Arrays.setAll(counts, bucket -> counts[bucket] / 2);
            total = Arrays.stream(counts).sum();
        }
    }

    private void measure(double mayBeBeyond) {
        int bucket = counts.length - 1;
        for (int beyond = counts[bucket]; beyond <= mayBeBeyond && bucket > 0; beyond += counts[bucket]) {
            bucket--;
        }
        nanos = Math.max(SHORTEST, Latencies.start(bucket + 1));
    }
}
