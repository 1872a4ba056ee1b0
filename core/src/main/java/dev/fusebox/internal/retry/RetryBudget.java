package dev.fusebox.internal.retry;

import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/**
 * Keeps an endpoint's retries within a share of its calls over the last ten seconds.
 *
 * <p>It does not count calls, which would make every caller write to one place. The first call of each second notes the
 * running total that the meter keeps anyway, and the calls of the window are the difference from its oldest note.
 */
public final class RetryBudget {
    private static final long SECOND = 1_000_000_000;
    private static final int SECONDS = 10;
    private static final long NEVER = Long.MIN_VALUE;
    private static final long NO_NOTE = Long.MAX_VALUE;

    private final ReentrantLock lock = new ReentrantLock();
    private final LongSupplier callsSoFar;
    private final long[] callsBefore = new long[SECONDS];
    private final int[] retries = new int[SECONDS];

    private volatile long nextSecondStarts = NEVER;
    private long newest;

    public RetryBudget(LongSupplier callsSoFar) {
        this.callsSoFar = callsSoFar;
        Arrays.fill(callsBefore, NO_NOTE);
    }

    /** Must come before the call is added to the total. */
    public void beforeCall(long now) {
        if (now >= nextSecondStarts) {
            lock.lock();
            try {
                moveTo(now);
            } finally {
                lock.unlock();
            }
        }
    }

    public boolean trySpend(double percent, int minimum, long now) {
        lock.lock();
        try {
            moveTo(now);
            long total = callsSoFar.getAsLong();
            long calls = 0;
            long spent = 0;
            for (int i = 0; i < SECONDS; i++) {
                if (callsBefore[i] != NO_NOTE) {
                    calls = Math.max(calls, total - callsBefore[i]);
                    spent += retries[i];
                }
            }
            if (Double.isFinite(percent) && spent + 1 > calls * percent / 100 + minimum) {
                return false;
            }
            retries[Math.floorMod(newest, SECONDS)]++;
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void moveTo(long now) {
        if (now >= nextSecondStarts) {
            long second = Math.floorDiv(now, SECOND);
            for (long passed = second; passed > Math.max(newest, second - SECONDS); passed--) {
                callsBefore[Math.floorMod(passed, SECONDS)] = NO_NOTE;
            }
            newest = second;
            int index = Math.floorMod(newest, SECONDS);
            callsBefore[index] = callsSoFar.getAsLong();
            retries[index] = 0;
            nextSecondStarts = (newest + 1) * SECOND;
        }
    }
}
