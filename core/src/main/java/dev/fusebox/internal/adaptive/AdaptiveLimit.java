package dev.fusebox.internal.adaptive;

import dev.fusebox.internal.time.Environment;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the calls of one bulkhead into windows, and shows them to a {@link LimitSearch}. It has no timer: whichever call ends or is
 * turned away when a look is due takes it. Times are in nanoseconds. Thread-safe.
 */
public final class AdaptiveLimit {
    private static final long LOOK_EVERY = Duration.ofMillis(25).toNanos();
    private static final long FORGOTTEN_AFTER = Duration.ofMinutes(1).toNanos();
    private static final long SHORTEST_SILENCE = Duration.ofSeconds(1).toNanos();
    private static final int FEWEST_UNANSWERED = 3;

    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final Runnable onChange;
    private final LimitSearch search;

    /** For calls that hold no lasting permit. Guarded by the lock, as is all that is not volatile. */
    private final PermitSamples others = new PermitSamples(this);

    private final Samples sum = new Samples();
    private final Samples sinceSuccess = new Samples();
    private PermitSamples[] permits = {others};
    private long lastSuccess;
    private long windowBegan;

    /** After a jump of the limit, a call from after it must end, and the slow ones have had time to, before a window begins. */
    private long jumped;

    private boolean awaitingCall;
    private boolean settling;
    private long settlesIn;

    private volatile int admits;
    private volatile int runningElsewhere;
    private volatile int window;

    private volatile long nextLook;
    private volatile long lastFull;
    private volatile long slowAfter = Long.MAX_VALUE;

    /** The action runs after {@link #admits} has changed, under no lock. */
    public AdaptiveLimit(int min, int max, Environment environment, IntSupplier running, Runnable onChange) {
        long now = environment.nanos();
        this.environment = environment;
        this.onChange = onChange;
        search = new LimitSearch(min, max, () -> Math.max(running.getAsInt(), runningElsewhere));
        admits = max;
        windowBegan = now;
        jumped = now;
        others.lastStart = now;
        nextLook = now;
        lastFull = now - 1;
        lastSuccess = now;
        others.lastSuccess = now;
    }

    /** How many calls may run at once now. */
    public int admits() {
        return admits;
    }

    public LimitState state() {
        lock.lock();
        try {
            return new LimitState(
                    search.limit.rounded(search.limit.value()), search.baseline.cost(), search.limit.lastChange());
        } finally {
            lock.unlock();
        }
    }

    /** Keeps what it has learned. */
    public void bound(int min, int max) {
        lock.lock();
        try {
            search.limit.bound(min, max);
        } finally {
            publishAndUnlock();
        }
    }

    /** For a permit that lasts as long as the bulkhead. */
    public PermitSamples newPermit() {
        lock.lock();
        try {
            PermitSamples permit = new PermitSamples(this);
            permit.lastSuccess = lastSuccess;
            permit.lastStart = jumped - 1;
            permits = Arrays.copyOf(permits, permits.length + 1);
            permits[permits.length - 1] = permit;
            return permit;
        } finally {
            lock.unlock();
        }
    }

    /** The permit is null if the call holds none that lasts. */
    public void succeeded(@Nullable PermitSamples permit, long started, long now) {
        if (permit != null) {
            addSuccess(permit, started, now);
        } else {
            lock.lock();
            try {
                addSuccess(others, started, now);
            } finally {
                lock.unlock();
            }
        }
        lookIfDue(now);
    }

    /** A failure says something of load only if it is a timeout or a 429, or is slow, as the client's own timeouts are. */
    public void failed(boolean overload, long started, long now) {
        if (!overload && now - started <= slowAfter) {
            return;
        }
        lock.lock();
        try {
            noteSuccesses();
            sinceSuccess.overloaded(now - started);
            if (started - jumped >= 0) {
                others.lastStart = started;
                current(others).overloaded(now - started);
            }
        } finally {
            lock.unlock();
        }
        lookIfDue(now);
    }

    /** For calls that take their permits from another library's bulkhead. */
    public void sawRunning(int calls) {
        runningElsewhere = calls;
    }

    /** A call has found the bulkhead full. */
    public void full(long now) {
        lookIfDue(now);
        lastFull = now;
    }

    private void addSuccess(PermitSamples permit, long started, long now) {
        permit.lastSuccess = now;
        permit.lastStart = started;
        current(permit).succeeded(now - started);
    }

    private Samples current(PermitSamples permit) {
        int open = window;
        if (permit.window != open) {
            permit.clear();
            permit.window = open;
        }
        return permit;
    }

    private void lookIfDue(long now) {
        if (now - nextLook >= 0 && lock.tryLock()) {
            try {
                look(now);
            } finally {
                publishAndUnlock();
            }
        }
    }

    private void look(long now) {
        boolean idle = now - nextLook > FORGOTTEN_AFTER;
        nextLook = now + LOOK_EVERY;
        noteSuccesses();
        addUp();
        if (idle) {
            search.release(sum, now);
            restart(now);
        } else if (isUnanswered(now)) {
            search.noAnswer(sinceSuccess, now);
            restart(now);
        } else if (search.startsProbe(now, environment.timeOfDay())) {
            restart(now);
            settleUntil(search.probes.measuredFrom());
        } else if (awaitingCall) {
            awaitCall(now);
        } else if (!settling) {
            judge(now);
        } else if (now - windowBegan >= 0) {
            restart(now);
        }
        slowAfter = search.baseline.isKnown() ? (long) (3 * search.baseline.span()) : Long.MAX_VALUE;
    }

    private void judge(long now) {
        double span = sum.span();
        Next next = search.judge(sum, now - windowBegan, lastFull - windowBegan >= 0, now);
        if (next != Next.KEEP) {
            restart(now);
        }
        if (next == Next.SETTLE) {
            jumped = now;
            awaitingCall = true;
            settlesIn = (long) Math.max(search.baseline.span() / 2, Math.min(span / 2, 2 * search.baseline.span()));
        }
    }

    private void awaitCall(long now) {
        for (PermitSamples permit : permits) {
            if (permit.lastStart - jumped >= 0) {
                awaitingCall = false;
                settleUntil(now + settlesIn);
            }
        }
    }

    private void settleUntil(long time) {
        windowBegan = time;
        settling = true;
    }

    /** A pause that is over within two timeouts must not cost a healthy dependency its limit. */
    private boolean isUnanswered(long now) {
        boolean timeouts = sinceSuccess.overloadLatency() > search.baseline.cost();
        double silence = timeouts ? 2 * sinceSuccess.overloadLatency() : SHORTEST_SILENCE;
        return sinceSuccess.overloads() >= FEWEST_UNANSWERED && (double) (now - lastSuccess) >= silence;
    }

    private void noteSuccesses() {
        for (PermitSamples permit : permits) {
            if (permit.lastSuccess - lastSuccess > 0) {
                lastSuccess = permit.lastSuccess;
                sinceSuccess.clear();
            }
        }
    }

    private void addUp() {
        sum.clear();
        for (PermitSamples permit : permits) {
            if (permit.window == window) {
                sum.add(permit);
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // It is written only under the lock.
    private void restart(long now) {
        window++;
        windowBegan = now;
        awaitingCall = false;
        settling = false;
    }

    private void publishAndUnlock() {
        int before = admits;
        int after = search.admits();
        admits = after;
        lock.unlock();
        if (after != before) {
            onChange.run();
        }
    }
}
