package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;

/**
 * One unbroken stay in one state. A ticket remembers the period that issued it, by identity, which is how a late
 * outcome is known to be stale.
 */
public final class Period {
    final CircuitState state;
    final long since;
    final long troubleSince;
    final long coolDown;
    /** How many rounds of trials have failed since it was last closed. */
    final int failedRounds;
    /** The ramp that applied when its trials closed it. One that an edit adds later must not throttle a healthy circuit. */
    final long rampUp;

    private Period(CircuitState state, long since, long troubleSince, long coolDown, int failedRounds, long rampUp) {
        this.state = state;
        this.since = since;
        this.troubleSince = troubleSince;
        this.coolDown = coolDown;
        this.failedRounds = failedRounds;
        this.rampUp = rampUp;
    }

    static Period closed(long now, long rampUp) {
        return new Period(CircuitState.CLOSED, now, now, 0, 0, rampUp);
    }

    Period thenOpen(long now, long newCoolDown, int newFailedRounds) {
        return new Period(CircuitState.OPEN, now, troubleSinceOr(now), newCoolDown, newFailedRounds, 0);
    }

    Period thenHalfOpen(long now) {
        return new Period(CircuitState.HALF_OPEN, now, troubleSinceOr(now), 0, failedRounds, 0);
    }

    /** The same stay, with another end. An open period issues no tickets, so none goes stale. */
    Period withCoolDown(long newCoolDown) {
        return new Period(state, since, troubleSince, newCoolDown, failedRounds, rampUp);
    }

    boolean cooledDown(long now) {
        return state == CircuitState.OPEN && now - since >= coolDown;
    }

    public CircuitState state() {
        return state;
    }

    public long since() {
        return since;
    }

    /** When the breaker last left closed or, if it is closed, when it closed. */
    public long troubleSince() {
        return troubleSince;
    }

    /** For an open period, the time from its start to the next trial. */
    public long coolDown() {
        return coolDown;
    }

    private long troubleSinceOr(long now) {
        return state == CircuitState.CLOSED ? now : troubleSince;
    }
}
