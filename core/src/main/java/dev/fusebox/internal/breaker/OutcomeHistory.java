package dev.fusebox.internal.breaker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * When a breaker's recent outcomes came, so that they can be put in order with those of other instances. The newest are kept one
 * by one, and the rest of the window in a few groups. Guarded by the breaker's lock, except where a method says otherwise.
 */
public final class OutcomeHistory {
    /** It never gives more entries. */
    public static final int MAX_ENTRIES = 32;

    private static final int SINGLES = MAX_ENTRIES / 2;
    private static final int GROUPS = MAX_ENTRIES - SINGLES;

    // The singles come first in each array, and each half is a ring.
    private final long[] times = new long[MAX_ENTRIES];
    private final int[] calls = new int[MAX_ENTRIES];
    private final int[] failures = new int[MAX_ENTRIES];
    private final int[] slow = new int[MAX_ENTRIES];
    private int newestSingle;
    private int newestGroup;
    private long groupBegan;

    private volatile long changes;
    private volatile boolean called;
    private volatile long lastCall;
    private volatile long gap;
    private volatile Runnable onTrouble = () -> {};

    /** The action runs under the breaker's lock, so it must only wake another thread. Needs no lock. */
    public void onTrouble(Runnable action) {
        onTrouble = action;
    }

    /** Differs whenever a reading of the breaker may. Needs no lock. */
    public long changes() {
        return changes;
    }

    /** Nanoseconds since the last call, made or rejected, or {@link Long#MAX_VALUE} if there has been none. Needs no lock. */
    public long idle(long now) {
        return called ? Math.max(0, now - lastCall) : Long.MAX_VALUE;
    }

    /** Nanoseconds between the last two calls, or 0. Needs no lock. */
    public long gap() {
        return gap;
    }

    /** Needs no lock. A race only spoils an estimate. */
    void sawCall(long now) {
        gap = called ? Math.max(0, now - lastCall) : 0;
        lastCall = now;
        called = true;
    }

    void add(boolean failed, boolean wasSlow, BreakerRules rules, long now) {
        sawCall(now);
        newestSingle = (newestSingle + 1) % SINGLES;
        if (calls[newestSingle] > 0) {
            moveToGroup(newestSingle, rules);
        }
        set(newestSingle, now, 1, failed ? 1 : 0, wasSlow ? 1 : 0);
        changed(failed || wasSlow);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer at a time.
    void changed(boolean urgent) {
        changes++;
        if (urgent) {
            onTrouble.run();
        }
    }

    void clear() {
        Arrays.fill(calls, 0);
    }

    /** Newest first. */
    List<Outcomes> within(BreakerRules rules, long now) {
        long reach = rules.windowSeconds > 0 ? TimeUnit.SECONDS.toNanos(rules.windowSeconds) : rules.windowIdle;
        long room = rules.windowSeconds > 0 ? Long.MAX_VALUE : rules.windowCalls;
        List<Outcomes> recent = new ArrayList<>();
        for (int back = 0; back < MAX_ENTRIES && room > 0; back++) {
            int entry = back < SINGLES
                    ? Math.floorMod(newestSingle - back, SINGLES)
                    : SINGLES + Math.floorMod(newestGroup - (back - SINGLES), GROUPS);
            long age = Math.max(0, now - times[entry]);
            if (calls[entry] > 0 && age < reach) {
                recent.add(
                        new Outcomes(TimeUnit.NANOSECONDS.toMillis(age), calls[entry], failures[entry], slow[entry]));
                room -= calls[entry];
            }
        }
        return recent;
    }

    private void moveToGroup(int single, BreakerRules rules) {
        int group = SINGLES + newestGroup;
        boolean full = rules.windowSeconds > 0
                ? times[single] - groupBegan >= TimeUnit.SECONDS.toNanos(rules.windowSeconds) / (GROUPS - 1)
                        || calls[group] == Integer.MAX_VALUE
                : calls[group] > rules.windowCalls / (GROUPS - 1);
        if (full || calls[group] == 0) {
            newestGroup = (newestGroup + 1) % GROUPS;
            group = SINGLES + newestGroup;
            groupBegan = times[single];
            set(group, groupBegan, 0, 0, 0);
        }
        set(group, times[single], calls[group] + 1, failures[group] + failures[single], slow[group] + slow[single]);
    }

    private void set(int entry, long time, int newCalls, int newFailures, int newSlow) {
        times[entry] = time;
        calls[entry] = newCalls;
        failures[entry] = newFailures;
        slow[entry] = newSlow;
    }
}
