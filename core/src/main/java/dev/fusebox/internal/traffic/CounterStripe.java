package dev.fusebox.internal.traffic;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The counts of one busy slot. It has one writer at a time, and so needs no atomic addition. Its counts only grow, and the meter reads
 * them without writing. It has buckets only for quick calls, as a slow one would not notice what the meter's own counts cost.
 */
public final class CounterStripe {
    /** Those up to 65 µs. */
    private static final int BUCKETS = 24;

    private static final int CALLS = 0;
    private static final int NANOS = 1;
    /** The buckets come last, so that the slower ones keep the next object off the busy cache lines. */
    private static final int FIRST_BUCKET = 2;

    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] cells = new long[FIRST_BUCKET + BUCKETS];
    private final Meter meter;

    CounterStripe(Meter meter) {
        this.meter = meter;
    }

    public void callStarted() {
        add(CALLS, 1);
    }

    public void attemptSucceeded(long nanos) {
        int bucket = Latencies.bucketOf(nanos);
        if (bucket < BUCKETS) {
            add(FIRST_BUCKET + bucket, 1);
            add(NANOS, nanos);
        } else {
            meter.attemptSucceeded(nanos);
        }
    }

    long calls() {
        return get(CALLS);
    }

    /** Adds its counts to the sums, and returns its time. */
    double addTo(long[] sums) {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            sums[bucket] += get(FIRST_BUCKET + bucket);
        }
        return (double) get(NANOS);
    }

    private void add(int cell, long more) {
        CELL.setOpaque(cells, cell, cells[cell] + more);
    }

    private long get(int cell) {
        return (long) CELL.getOpaque(cells, cell);
    }
}
