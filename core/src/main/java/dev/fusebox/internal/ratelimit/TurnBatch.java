package dev.fusebox.internal.ratelimit;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Free turns that a busy limiter has set aside for a moment, so that callers take them without its lock. They lie on separate cache
 * lines, and a thread keeps to one. Only {@link #tryTake} may be called without that lock.
 */
final class TurnBatch {
    static final int STRIPES = 8;

    private static final int LONGS_APART = 16;

    private final AtomicLongArray left = new AtomicLongArray((STRIPES + 1) * LONGS_APART);
    private volatile long until;
    private long setAside;

    boolean tryTake(long now) {
        int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
        return now - until < 0 && left.getAndDecrement(cell(stripe)) > 0;
    }

    void open(long turnsInEachStripe, long newUntil) {
        setAside = turnsInEachStripe * STRIPES;
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            left.set(cell(stripe), turnsInEachStripe);
        }
        until = newUntil;
    }

    /** No turn of the batch is taken later than this. */
    long until() {
        return until;
    }

    /** Takes back the rest, and returns how many were taken. */
    long close() {
        long taken = setAside;
        for (int stripe = 0; stripe < STRIPES && setAside > 0; stripe++) {
            taken -= Math.max(0, left.getAndSet(cell(stripe), 0));
        }
        setAside = 0;
        return taken;
    }

    private static int cell(int stripe) {
        return (stripe + 1) * LONGS_APART;
    }
}
