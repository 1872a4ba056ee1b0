package dev.fusebox.internal.breaker;

import java.util.concurrent.atomic.LongAdder;

/**
 * The outcomes of the current second and of the N - 1 before it.
 *
 * <p>Why a success may skip the lock: once the window has been judged with its minimum of calls, a fast success in the same second only
 * lowers both rates. It is noted in {@code pending}, which joins the newest second before anything reads or moves the window.
 */
final class TimeWindow implements Window {
    private static final long SECOND = 1_000_000_000;

    private final int[] calls;
    private final int[] failures;
    private final int[] slow;
    private final Tally tally = new Tally();
    /** Calls that are pooled with the fleet's are also kept one by one, which takes the lock. */
    private final long callsBeforeSkipping;

    private LongAdder pending = new LongAdder();
    private long newestSecond;
    private volatile long skipsLockUntil = Long.MIN_VALUE;

    TimeWindow(BreakerRules rules) {
        int seconds = rules.windowSeconds;
        callsBeforeSkipping = rules.pooled ? Long.MAX_VALUE : rules.minimumCalls;
        calls = new int[seconds];
        failures = new int[seconds];
        slow = new int[seconds];
    }

    @Override
    public Tally add(boolean failed, boolean wasSlow, long now) {
        moveTo(Math.floorDiv(now, SECOND));
        count(newestSecond, 1, failed ? 1 : 0, wasSlow ? 1 : 0);
        long until = tally.calls >= callsBeforeSkipping ? (newestSecond + 1) * SECOND : Long.MIN_VALUE;
        if (skipsLockUntil != until) {
            skipsLockUntil = until;
        }
        return tally;
    }

    @Override
    public Tally tally() {
        addPending();
        return tally;
    }

    @Override
    public boolean tryAddSuccess(long now) {
        if (now >= skipsLockUntil) {
            return false;
        }
        pending.increment();
        return true;
    }

    @Override
    public Window adaptedTo(BreakerRules rules, long now) {
        Window adapted = Window.empty(rules);
        if (adapted instanceof TimeWindow resized) {
            moveTo(Math.floorDiv(now, SECOND));
            resized.newestSecond = newestSecond;
            resized.pending = pending;
            for (int age = 0; age < Math.min(calls.length, resized.calls.length); age++) {
                int bucket = bucketOf(newestSecond - age);
                resized.count(newestSecond - age, calls[bucket], failures[bucket], slow[bucket]);
            }
        }
        return adapted;
    }

    /** A caller may have read the clock just before another, so time can step back; its call joins the newest second. */
    private void moveTo(long second) {
        addPending();
        while (tally.calls > 0 && newestSecond < second) {
            newestSecond++;
            int bucket = bucketOf(newestSecond);
            count(newestSecond, -calls[bucket], -failures[bucket], -slow[bucket]);
        }
        if (tally.calls == 0) {
            newestSecond = second;
        }
    }

    private void addPending() {
        int successes = (int) pending.sumThenReset();
        if (successes > 0) {
            count(newestSecond, successes, 0, 0);
        }
    }

    private void count(long second, int moreCalls, int moreFailures, int moreSlow) {
        int bucket = bucketOf(second);
        calls[bucket] += moreCalls;
        failures[bucket] += moreFailures;
        slow[bucket] += moreSlow;
        tally.add(moreCalls, moreFailures, moreSlow);
    }

    private int bucketOf(long second) {
        return Math.floorMod(second, calls.length);
    }
}
