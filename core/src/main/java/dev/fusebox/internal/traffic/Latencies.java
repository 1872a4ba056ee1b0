package dev.fusebox.internal.traffic;

import java.util.Map;
import java.util.TreeMap;

/**
 * The latency buckets: four to each doubling, from a microsecond to over an hour. The protocol fixes them, so that the
 * histograms of any two agents can be added.
 */
public final class Latencies {
    public static final int BUCKETS = 128;

    private static final int FIRST_POWER = 10;

    private Latencies() {}

    public static int bucketOf(long nanos) {
        // A branch, not a maximum: only a call this short would notice the arithmetic below.
        if (nanos < 1L << FIRST_POWER) {
            return 0;
        }
        int power = Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos);
        int quarter = (int) (nanos >>> (power - 2)) & 3;
        return Math.min(4 * (power - FIRST_POWER) + quarter, BUCKETS - 1);
    }

    /** The latency in nanoseconds below which this share of the counts lies. There must be some. */
    public static double percentile(Map<Integer, Long> counts, double share) {
        double remaining = share * total(counts);
        for (Map.Entry<Integer, Long> bucket : new TreeMap<>(counts).entrySet()) {
            if (remaining <= bucket.getValue()) {
                long start = start(bucket.getKey());
                return start + (start(bucket.getKey() + 1) - start) * remaining / bucket.getValue();
            }
            remaining -= bucket.getValue();
        }
        throw new IllegalArgumentException("There are no counts");
    }

    /** How many of the counts are above this latency, with the bucket that it falls in shared out evenly. */
    public static double above(Map<Integer, Long> counts, long nanos) {
        double above = 0;
        for (Map.Entry<Integer, Long> bucket : counts.entrySet()) {
            double end = (double) start(bucket.getKey() + 1);
            above += bucket.getValue() * Math.min(1, Math.max(0, (end - nanos) / (end - start(bucket.getKey()))));
        }
        return above;
    }

    public static long total(Map<Integer, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    public static long start(int bucket) {
        return (4L + bucket % 4) << (FIRST_POWER - 2 + bucket / 4);
    }
}
