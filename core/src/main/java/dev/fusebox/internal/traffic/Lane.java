package dev.fusebox.internal.traffic;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The counts that a successful call writes. A lane with one writer at a time needs no atomic addition. Its counts only
 * grow, and may wrap; the meter reads them without writing and takes differences.
 */
public final class Lane {
    static final int CALLS = Latencies.BUCKETS;
    static final int CELLS = CALLS + 1;

    private final AtomicIntegerArray cells = new AtomicIntegerArray(CELLS);
    private final boolean oneWriter;

    Lane(boolean oneWriter) {
        this.oneWriter = oneWriter;
    }

    public void callStarted() {
        increment(CALLS);
    }

    public void succeeded(long nanos) {
        increment(Latencies.bucketOf(nanos));
    }

    int read(int cell) {
        return cells.getOpaque(cell);
    }

    private void increment(int cell) {
        if (oneWriter) {
            cells.setOpaque(cell, cells.getPlain(cell) + 1);
        } else {
            cells.incrementAndGet(cell);
        }
    }
}
