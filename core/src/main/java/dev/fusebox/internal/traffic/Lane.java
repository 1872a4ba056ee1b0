package dev.fusebox.internal.traffic;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The counts that an attempt writes as it starts and ends. A lane with one writer at a time needs no atomic addition. Its
 * counts only grow, and the meter reads them without writing.
 */
public final class Lane {
    private static final int CALLS = Latencies.BUCKETS;
    /** The bits of a double, since many calls at once can add up to more nanoseconds than a long holds. */
    private static final int NANOS = CALLS + 1;

    private final AtomicLongArray cells = new AtomicLongArray(NANOS + 1);
    private final boolean oneWriter;

    Lane(boolean oneWriter) {
        this.oneWriter = oneWriter;
    }

    public void callStarted() {
        increment(CALLS);
    }

    public void took(long nanos) {
        increment(Latencies.bucketOf(nanos));
        if (oneWriter) {
            cells.setOpaque(NANOS, plus(cells.getPlain(NANOS), nanos));
        } else {
            cells.accumulateAndGet(NANOS, nanos, Lane::plus);
        }
    }

    long calls() {
        return cells.getOpaque(CALLS);
    }

    long count(int bucket) {
        return cells.getOpaque(bucket);
    }

    double nanos() {
        return Double.longBitsToDouble(cells.getOpaque(NANOS));
    }

    private void increment(int cell) {
        if (oneWriter) {
            cells.setOpaque(cell, cells.getPlain(cell) + 1);
        } else {
            cells.incrementAndGet(cell);
        }
    }

    private static long plus(long bits, long nanos) {
        return Double.doubleToRawLongBits(Double.longBitsToDouble(bits) + nanos);
    }
}
