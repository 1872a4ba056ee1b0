package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state machine: closed, open, half-open.
 *
 * <p>Why it is correct: every change happens under one lock, and an outcome counts only if its ticket comes from the
 * current period and, for a trial, is still out. Three things take no lock: admitting while closed, rejecting while
 * open, and a success that the window says cannot change the verdict.
 *
 * <p>Under a {@link FleetHold} it stays open, makes only the trials that it is given, and leaves their judgment to the fleet. When
 * the hold lapses, it goes on by itself from where it is.
 */
public final class Breaker {
    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final Consumer<Transition> journal;

    private volatile BreakerRules rules;
    private volatile Window window;
    /** Holds the current period, and is what a closed breaker hands to every attempt. */
    private volatile Ticket current;

    private final Trials trials;
    private Timer coolDownTimer = Timer.NONE;
    /** The random number behind the present cool-down's jitter, so that rules which ask for the same one change nothing. */
    private double jitterDraw;
    /** A call that read the old rules may still come with an outcome, which must not open it again. */
    private boolean removed;

    /** Null unless its calls are pooled with the fleet's. */
    private volatile @Nullable OutcomeHistory history;

    private volatile @Nullable FleetHold hold;
    private boolean trialsAreForFleet;
    private int resets;

    private volatile int orders;

    /** The service has said how long it stays open, which no edit shortens. */
    private boolean coolDownIsSet;

    /** The journal is told under the lock, which keeps transitions in order, so it must do no more than queue them. */
    public Breaker(BreakerRules rules, Environment environment, Consumer<Transition> journal, long now) {
        this.rules = rules;
        this.environment = environment;
        this.journal = journal;
        this.trials = new Trials(environment);
        this.window = Window.empty(rules);
        this.history = rules.pooled ? new OutcomeHistory() : null;
        this.current = new Ticket(this, Period.closed(now, 0), false);
    }

    /** Returns null to reject. When forced closed or observing, what it would have rejected runs uncounted. */
    public @Nullable Ticket admit(long now, boolean forcedClosed) {
        Ticket shared = current;
        return shared.forAll ? shared : admitSome(shared, now, forcedClosed);
    }

    @Nullable
    Ticket admitIfClosed(long now) {
        Ticket shared = current;
        return shared.period.state == CircuitState.CLOSED && now - shared.period.since >= shared.period.rampUp
                ? shared
                : null;
    }

    private @Nullable Ticket admitSome(Ticket shared, long now, boolean forcedClosed) {
        Period period = shared.period;
        if (period.state == CircuitState.CLOSED) {
            return forcedClosed || rules.observeOnly || withinRamp(period, now) ? shared : null;
        }
        OutcomeHistory pooled = history;
        if (pooled != null) {
            pooled.sawCall(now);
        }
        boolean coolingDown = period.state == CircuitState.OPEN && !mayTry(period, now);
        Ticket trial = coolingDown ? null : admitTrial(now);
        return trial == null && (forcedClosed || rules.observeOnly) ? Ticket.UNCOUNTED : trial;
    }

    /** Whether {@link #admit} would reject everything at the moment. */
    public boolean rejectsAll(long now) {
        return !rules.observeOnly && period(now).state == CircuitState.OPEN;
    }

    public Period period(long now) {
        if (mayTry(current.period, now)) {
            locked(() -> endCoolDown(now));
        }
        return current.period;
    }

    /** Takes new rules and keeps the state. They can shorten the cool-down of an open breaker, but not lengthen it. */
    public void update(BreakerRules newRules, long now) {
        locked(() -> {
            OutcomeHistory pooled = history;
            if (pooled != null && (newRules.windowSeconds > 0) != (rules.windowSeconds > 0)) {
                pooled.clear();
            }
            rules = newRules;
            if (!newRules.pooled) {
                history = null;
                hold = null;
            } else if (history == null) {
                history = new OutcomeHistory();
            }
            window = window.adaptedTo(newRules, now);
            trials.limitAll(newRules, now);
            judgeTrials(now);
            shortenCoolDown(now);
        });
    }

    /** Goes half-open, since nothing is known of a dependency that was forced open. */
    public void resumeAfterForceOpen(long now) {
        locked(() -> ordered(current.period.thenHalfOpen(now), Cause.FORCE_OPEN_ENDED));
    }

    /** Closes and forgets everything. */
    public void close(Cause cause, long now) {
        locked(() -> {
            removed |= cause == Cause.BREAKER_REMOVED;
            resets++;
            ordered(Period.closed(now, 0), cause);
        });
    }

    /** Null unless its calls are pooled with the fleet's. It is another object after each time that they were not. */
    public @Nullable OutcomeHistory history() {
        return history;
    }

    public BreakerReading read(long now) {
        lock.lock();
        try {
            OutcomeHistory pooled = history;

            return new BreakerReading(
                    current.period.state,
                    pooled == null ? List.of() : pooled.within(rules, now),
                    hold,
                    trialsAreForFleet ? trials.counts() : TrialCounts.NONE,
                    resets);
        } finally {
            lock.unlock();
        }
    }

    /** Follows the fleet's verdict, unless it has been reset since the reading that the caller went by. */
    public void hold(FleetHold given, Evidence evidence, BreakerReading seen, long now) {
        locked(() -> {
            if (seen.resets() != resets || removed || history == null) {
                return;
            }
            boolean trying = trialsAreForFleet && given.isSameRound(hold);
            hold = given;
            long coolDownLeft = Math.max(0, given.coolDownEnd() - now);
            if (trying && (given.trials() > 0 || trials.given() > 0)) {
                return;
            }
            if (current.period.state == CircuitState.OPEN) {
                current =
                        new Ticket(this, current.period.withCoolDown(now - current.period.since + coolDownLeft), false);
            } else {
                enter(current.period.thenOpen(now, coolDownLeft, given.round()), Cause.FLEET, evidence);
            }
            if (given.trials() > 0) {
                enter(current.period.thenHalfOpen(now), Cause.FLEET, null);
                trialsAreForFleet = true;
            } else {
                announceEndIn(Math.max(coolDownLeft, given.until() - now));
            }
        });
    }

    /** The fleet's trials have passed, at a time from which all its instances ramp up together. */
    public void closeWithFleet(long trip, long closedAt) {
        locked(() -> {
            FleetHold held = hold;
            if (held != null && held.trip() == trip) {
                enter(Period.closed(closedAt, rules.rampUp), Cause.FLEET, null);
            }
        });
    }

    /** Whether it is closed, with no ramp. Unlike the methods that take the time, it needs no reading of the clock. */
    public boolean admitsAll() {
        return current.forAll;
    }

    /** How often it has been reset, or a force-open has ended. */
    public int orders() {
        return orders;
    }

    /** The window, or the trials while it is half-open. */
    public Evidence underJudgment() {
        lock.lock();
        try {
            return rules.evidence(judged());
        } finally {
            lock.unlock();
        }
    }

    /**
     * For an outcome whose ticket is not known. While it is half-open, that is taken to be the oldest trial's. Some callers give a trial
     * back and then report its failure all the same, so with none out it takes a place that is free.
     */
    public void recordUnpaired(boolean failed, boolean slow, long now) {
        Ticket shared = current;
        if (shared.period.state == CircuitState.CLOSED) {
            record(shared, failed, slow, now);
            return;
        }
        locked(() -> trials.oldest()
                .or(() -> Optional.ofNullable(current.period.state == CircuitState.HALF_OPEN ? admitTrial(now) : null))
                .ifPresent(trial -> record(trial, failed, slow, now)));
    }

    public void releaseUnpaired() {
        if (current.period.state != CircuitState.CLOSED) {
            locked(() -> trials.oldest().ifPresent(this::takeBack));
        }
    }

    /** Keeps an outcome, but leaves its judgment to another library's breaker. */
    public void observe(boolean failed, boolean slow, long now) {
        if (!failed && !slow && current.forAll && window.tryAddSuccess(now)) {
            return;
        }
        locked(() -> {
            switch (current.period.state) {
                case CLOSED -> window.add(failed, slow, now);
                case HALF_OPEN -> trials.outcomes().add(failed, slow);
                case OPEN -> {}
            }
        });
    }

    /** That other breaker has changed state. Where the outcomes explain it, the transition carries them. */
    public void follow(CircuitState state, long now) {
        locked(() -> {
            Period period = current.period;
            boolean tooBad = rules.tooManyFailures(judged()) || rules.tooSlow(judged());
            if (period.state == CircuitState.OPEN && state == CircuitState.HALF_OPEN) {
                enter(period.thenHalfOpen(now), Cause.COOL_DOWN_ENDED, null);
            } else if (period.state == CircuitState.CLOSED && state == CircuitState.OPEN) {
                judgeWindow(judged(), now);
            } else if (state == (tooBad ? CircuitState.OPEN : CircuitState.CLOSED)) {
                judgeTrials(now);
            }
            if (current.period.state != state) {
                set(state, null, now);
            }
        });
    }

    /** At the service's own word. With no time given, an open breaker has its usual cool-down. */
    public void set(CircuitState state, @Nullable Duration openFor, long now) {
        locked(() -> {
            Period period = current.period;
            switch (state) {
                case CLOSED -> enter(Period.closed(now, 0), Cause.BY_SERVICE, null);
                case HALF_OPEN -> enter(period.thenHalfOpen(now), Cause.BY_SERVICE, null);
                case OPEN -> {
                    long coolDown = openFor == null ? rules.coolDown(period.failedRounds, 0.5) : openFor.toNanos();
                    enter(period.thenOpen(now, coolDown, period.failedRounds), Cause.BY_SERVICE, null);
                    coolDownIsSet = openFor != null;
                    announceEndIn(coolDown);
                }
            }
        });
    }

    /** Drops the timer that would announce the end of the cool-down. The next caller still notices it. */
    public void rest() {
        locked(() -> coolDownTimer.cancel());
    }

    public boolean isIn(Period period) {
        return current.period == period;
    }

    void record(Ticket ticket, boolean failed, boolean slow, long now) {
        if (failed || slow || ticket != current || !window.tryAddSuccess(now)) {
            judge(ticket.original, failed, slow, now);
        }
    }

    private void judge(Ticket ticket, boolean failed, boolean slow, long now) {
        lock.lock();
        try {
            OutcomeHistory pooled = history;
            if (ticket == current && !removed) {
                if (pooled != null) {
                    pooled.add(failed, slow, rules, now);
                }
                judgeWindow(window.add(failed, slow, now), now);
            } else if (takeBack(ticket)) {
                trials.outcomes().add(failed, slow);
                judgeTrials(now);
            }
        } finally {
            lock.unlock();
        }
    }

    void start(Ticket trial) {
        locked(() -> trials.start(trial, rules));
    }

    void release(Ticket trial) {
        locked(() -> takeBack(trial));
    }

    private boolean withinRamp(Period period, long now) {
        long elapsed = Math.max(0, now - period.since);
        long rampUp = Math.min(period.rampUp, rules.rampUp);
        return elapsed >= rampUp || environment.random() * rampUp < elapsed;
    }

    private @Nullable Ticket admitTrial(long now) {
        lock.lock();
        try {
            endCoolDown(now);
            if (hold != null) {
                judgeTrials(now);
            }
            if (current.period.state == CircuitState.CLOSED) {
                return current;
            }
            if (current.period.state == CircuitState.OPEN || trials.given() >= trialsAllowed(now)) {
                return null;
            }
            Ticket trial = new Ticket(this, current.period, true);
            trials.give(trial);
            tellFleet();
            return trial;
        } finally {
            lock.unlock();
        }
    }

    private int trialsAllowed(long now) {
        FleetHold held = hold;
        if (held == null || !isHeld(now)) {
            return rules.probes;
        }
        return trialsAreForFleet ? held.trials() : 0;
    }

    private boolean isHeld(long now) {
        FleetHold held = hold;
        return held != null && now - held.until() < 0;
    }

    private boolean mayTry(Period period, long now) {
        return period.cooledDown(now) && !isHeld(now);
    }

    private void tellFleet() {
        OutcomeHistory pooled = history;
        if (pooled != null) {
            pooled.changed(true);
        }
    }

    private boolean takeBack(Ticket trial) {
        tellFleet();
        return trials.takeBack(trial);
    }

    private Tally judged() {
        return current.period.state == CircuitState.HALF_OPEN ? trials.outcomes() : window.tally();
    }

    private void judgeWindow(Tally tally, long now) {
        if (tally.calls < rules.minimumCalls) {
            return;
        }
        if (rules.tooManyFailures(tally)) {
            open(0, Cause.FAILURE_RATE, tally, now);
        } else if (rules.tooSlow(tally)) {
            open(0, Cause.SLOW_RATE, tally, now);
        }
    }

    private void judgeTrials(long now) {
        Tally outcomes = trials.outcomes();
        if (outcomes.calls < rules.probes || isHeld(now)) {
            return;
        }
        if (rules.tooManyFailures(outcomes) || rules.tooSlow(outcomes)) {
            open(current.period.failedRounds + 1, Cause.TRIALS_FAILED, outcomes, now);
        } else {
            enter(Period.closed(now, rules.rampUp), Cause.TRIALS_PASSED, rules.evidence(outcomes));
        }
    }

    private void open(int failedRounds, Cause cause, Tally tally, long now) {
        hold = null;
        jitterDraw = environment.random();
        long coolDown = rules.coolDown(failedRounds, jitterDraw);
        enter(current.period.thenOpen(now, coolDown, failedRounds), cause, rules.evidence(tally));
        announceEndIn(coolDown);
    }

    /** Counts from the opening. If that end has passed, the cool-down ends now and not in the past. */
    private void shortenCoolDown(long now) {
        Period period = current.period;
        if (period.state != CircuitState.OPEN || isHeld(now) || coolDownIsSet) {
            return;
        }
        long elapsed = now - period.since;
        long coolDown = Math.max(elapsed, rules.coolDown(period.failedRounds, jitterDraw));
        if (coolDown >= period.coolDown) {
            return;
        }
        current = new Ticket(this, period.withCoolDown(coolDown), false);
        if (coolDown == elapsed) {
            endCoolDown(now);
        } else {
            announceEndIn(coolDown - elapsed);
        }
    }

    private void announceEndIn(long delay) {
        coolDownTimer.cancel();
        if (!environment.isAtRest()) {
            coolDownTimer = environment.schedule(delay, () -> period(environment.nanos()));
        }
    }

    private void endCoolDown(long now) {
        Period period = current.period;
        if (mayTry(period, now)) {
            enter(period.thenHalfOpen(period.since + period.coolDown), Cause.COOL_DOWN_ENDED, null);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    private void ordered(Period next, Cause cause) {
        enter(next, cause, null);
        orders++;
    }

    private void enter(Period next, Cause cause, @Nullable Evidence evidence) {
        CircuitState from = current.period.state;
        coolDownTimer.cancel();
        trials.clear();
        trialsAreForFleet = false;
        coolDownIsSet = false;
        OutcomeHistory pooled = history;
        if (next.state == CircuitState.CLOSED) {
            window = Window.empty(rules);
            hold = null;
            if (pooled != null) {
                pooled.clear();
            }
        }
        current = new Ticket(this, next, false);
        tellFleet();
        if (from != next.state) {
            journal.accept(new Transition(from, next, cause, rules.source, evidence));
        }
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
