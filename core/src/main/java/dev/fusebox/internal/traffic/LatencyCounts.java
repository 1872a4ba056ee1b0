package dev.fusebox.internal.traffic;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/** Attempts by {@link Latencies} bucket, and the time that they took in all. Thread-safe. */
final class LatencyCounts {
    private static final AtomicLongFieldUpdater<LatencyCounts> NANOS =
            AtomicLongFieldUpdater.newUpdater(LatencyCounts.class, "nanosBits");

    private final SparseCounts buckets = new SparseCounts(Latencies.BUCKETS);
    /** The bits of a double: calls at once can add up to more nanoseconds than a long holds. */
    private volatile long nanosBits;

    void add(long nanos) {
        buckets.add(Latencies.bucketOf(nanos), 1);
        long bits;
        do {
            bits = nanosBits;
        } while (!NANOS.compareAndSet(this, bits, Double.doubleToRawLongBits(Double.longBitsToDouble(bits) + nanos)));
    }

    /** Adds its counts to the sums, and returns its time. */
    double addTo(long[] sums) {
        Arrays.setAll(sums, bucket -> sums[bucket] + buckets.get(bucket));
        return Double.longBitsToDouble(nanosBits);
    }
}
