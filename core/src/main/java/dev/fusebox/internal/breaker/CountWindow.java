package dev.fusebox.internal.breaker;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * The last N outcomes.
 *
 * <p>Why skipping is correct: when the window is full of fast successes, one more pushes out its twin, so the contents
 * and the verdict stay as they are. The only thing lost is the time of the last call, which decides when the window has
 * gone idle, so one call in each millisecond is recorded anyway.
 */
final class CountWindow implements Window {
    private static final long IDLE_PRECISION = 1_000_000;
    private static final int FAILED = 1;
    private static final int SLOW = 2;

    private static final AtomicLongFieldUpdater<CountWindow> LAST_CALL =
            AtomicLongFieldUpdater.newUpdater(CountWindow.class, "lastCall");

    private final byte[] ring;
    private final long idleAfter;
    private Tally tally = new Tally();
    private int next;
    private volatile long lastCall;
    private volatile boolean spotless;

    CountWindow(int size, long idleAfter) {
        this.ring = new byte[size];
        this.idleAfter = idleAfter;
    }

    @Override
    public Tally add(boolean failed, boolean slow, long now) {
        long quietFor = now - lastCall;
        if (quietFor >= idleAfter) {
            tally = new Tally();
        }
        boolean later = quietFor > 0 || tally.calls == 0;
        push((failed ? FAILED : 0) | (slow ? SLOW : 0));
        if (later) {
            LAST_CALL.lazySet(this, now);
        }
        return tally;
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public boolean tryAddSuccess(long now) {
        return now - lastCall < IDLE_PRECISION && spotless;
    }

    @Override
    public Window adaptedTo(BreakerRules rules, long now) {
        Window adapted = Window.empty(rules);
        if (adapted instanceof CountWindow resized && now - lastCall < idleAfter) {
            for (int age = (int) tally.calls; age > 0; age--) {
                resized.push(ring[Math.floorMod(next - age, ring.length)]);
            }
            resized.lastCall = lastCall;
        }
        return adapted;
    }

    private void push(int outcome) {
        if (tally.calls == ring.length) {
            count(ring[next], -1);
        }
        count(outcome, 1);
        ring[next] = (byte) outcome;
        next = next + 1 == ring.length ? 0 : next + 1;
        boolean clean = tally.calls == ring.length && tally.failures == 0 && tally.slow == 0;
        if (spotless != clean) {
            spotless = clean;
        }
    }

    private void count(int outcome, int change) {
        tally.add(change, (outcome & FAILED) != 0 ? change : 0, (outcome & SLOW) != 0 ? change : 0);
    }
}
