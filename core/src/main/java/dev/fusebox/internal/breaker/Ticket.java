package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.time.Environment.Timer;
import org.jspecify.annotations.Nullable;

/**
 * A breaker's leave for one attempt. All the attempts of a closed period share one ticket; each trial has its own,
 * which must be given back by {@link #record} or {@link #release}.
 */
public final class Ticket {
    /** For an attempt that no breaker judges. */
    public static final Ticket UNCOUNTED = new Ticket(null, Period.closed(0, 0), false);

    final Period period;
    /** Whether its period is closed with no ramp, and so admits every call. */
    final boolean forAll;

    // Of a trial that has started, guarded by the breaker's lock.
    @Nullable
    BreakerRules startedUnder;

    long started;
    long allowed = Long.MAX_VALUE;
    Timer hangTimer = Timer.NONE;

    private final @Nullable Breaker breaker;
    private final boolean trial;

    /** The ticket that an outcome is recorded under. Only one that is lent has another than itself. */
    final Ticket original;

    Ticket(@Nullable Breaker breaker, Period period, boolean trial) {
        this(breaker, period, trial, null);
    }

    private Ticket(@Nullable Breaker breaker, Period period, boolean trial, @Nullable Ticket original) {
        this.original = original == null ? this : original;
        this.breaker = breaker;
        this.period = period;
        this.forAll = period.state == CircuitState.CLOSED && period.rampUp == 0;
        this.trial = trial;
    }

    /** For a call inside this trial. It can decide the trial, but without an outcome it leaves that to the holder. */
    public Ticket lent() {
        return new Ticket(breaker, period, trial, original);
    }

    public boolean isTrial() {
        return trial;
    }

    /** Whether the breaker has changed state since it issued this. */
    public boolean isStale() {
        return breaker != null && !breaker.isIn(period);
    }

    /** Its attempt begins. Only from now can a trial hang: one that waits in a queue says nothing of the dependency. */
    public void start() {
        if (trial && breaker != null) {
            breaker.start(this);
        }
    }

    public void record(boolean failed, boolean slow, long now) {
        if (breaker != null) {
            breaker.record(this, failed, slow, now);
        }
    }

    /** Gives it back with no outcome, so that another call can be the trial. */
    public void release() {
        if (trial && breaker != null) {
            breaker.release(this);
        }
    }
}
