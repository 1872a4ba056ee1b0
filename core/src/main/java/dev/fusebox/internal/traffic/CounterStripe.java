package dev.fusebox.internal.traffic;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The counts that an attempt writes as it starts and ends. A stripe with one writer at a time needs no atomic addition. Its
 * counts only grow, and the meter reads them without writing.
 */
public final class CounterStripe {
    private static final int CALLS = 0;
    /** With many writers, the bits of a double: calls at once can add up to more nanoseconds than a long holds. */
    private static final int NANOS = 1;
    /** The buckets come last, so that those for calls that take hours keep the next object off the busy cache lines. */
    private static final int FIRST_BUCKET = 2;

    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] cells = new long[FIRST_BUCKET + Latencies.BUCKETS];
    private final boolean oneWriter;

    CounterStripe(boolean oneWriter) {
        this.oneWriter = oneWriter;
    }

    public void callStarted() {
        increment(CALLS);
    }

    public void took(long nanos) {
        increment(FIRST_BUCKET + Latencies.bucketOf(nanos));
        if (oneWriter) {
            CELL.setOpaque(cells, NANOS, cells[NANOS] + nanos);
        } else {
            addShared(nanos);
        }
    }

    long calls() {
        return (long) CELL.getOpaque(cells, CALLS);
    }

    long count(int bucket) {
        return (long) CELL.getOpaque(cells, FIRST_BUCKET + bucket);
    }

    double nanos() {
        long sum = (long) CELL.getOpaque(cells, NANOS);
        return oneWriter ? (double) sum : Double.longBitsToDouble(sum);
    }

    private void increment(int cell) {
        if (oneWriter) {
            CELL.setOpaque(cells, cell, cells[cell] + 1);
        } else {
            CELL.getAndAdd(cells, cell, 1L);
        }
    }

    private void addShared(long nanos) {
        long bits;
        do {
            bits = (long) CELL.getVolatile(cells, NANOS);
        } while (!CELL.compareAndSet(
                cells, NANOS, bits, Double.doubleToRawLongBits(Double.longBitsToDouble(bits) + nanos)));
    }
}
