package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state machine: closed, open, half-open.
 *
 * <p>Why it is correct: every change happens under one lock, and an outcome counts only if its ticket comes from the
 * current period and, for a trial, is still out. Three things take no lock, and each of them only reads: admitting
 * while closed, rejecting while open, and a success that the window says would change nothing.
 */
public final class Breaker {
    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final Consumer<Transition> journal;

    private volatile BreakerRules rules;
    private volatile Window window;
    /** Holds the current period, and is what a closed breaker hands to every attempt. */
    private volatile Ticket current;

    private final Set<Ticket> trialsOut = new LinkedHashSet<>();
    private Tally trials = new Tally();
    private Timer coolDownTimer = Timer.NONE;
    /** The random number behind the present cool-down's jitter, so that rules which ask for the same one change nothing. */
    private double jitterDraw;
    /** A call that read the old rules may still come with an outcome, which must not open it again. */
    private boolean removed;

    /** The journal is told under the lock, which keeps transitions in order, so it must do no more than queue them. */
    public Breaker(BreakerRules rules, Environment environment, Consumer<Transition> journal, long now) {
        this.rules = rules;
        this.environment = environment;
        this.journal = journal;
        this.window = Window.empty(rules);
        this.current = new Ticket(this, Period.closed(now, 0), false);
    }

    /** Returns null to reject. When forced closed or observing, what it would have rejected runs uncounted. */
    public @Nullable Ticket admit(long now, boolean forcedClosed) {
        Ticket shared = current;
        return shared.forAll ? shared : admitSome(shared, now, forcedClosed);
    }

    private @Nullable Ticket admitSome(Ticket shared, long now, boolean forcedClosed) {
        Period period = shared.period;
        if (period.state == CircuitState.CLOSED) {
            return forcedClosed || rules.observeOnly || withinRamp(period, now) ? shared : null;
        }
        boolean coolingDown = period.state == CircuitState.OPEN && !period.cooledDown(now);
        Ticket trial = coolingDown ? null : admitTrial(now);
        return trial == null && (forcedClosed || rules.observeOnly) ? Ticket.UNCOUNTED : trial;
    }

    /** Whether {@link #admit} would reject everything at the moment. */
    public boolean rejectsAll(long now) {
        return !rules.observeOnly && period(now).state == CircuitState.OPEN;
    }

    public Period period(long now) {
        if (current.period.cooledDown(now)) {
            locked(() -> endCoolDown(now));
        }
        return current.period;
    }

    /** Takes new rules and keeps the state. They can shorten the cool-down of an open breaker, but not lengthen it. */
    public void update(BreakerRules newRules, long now) {
        locked(() -> {
            rules = newRules;
            window = window.adaptedTo(newRules, now);
            trialsOut.forEach(trial -> limit(trial, now));
            judgeTrials(now);
            shortenCoolDown(now);
        });
    }

    /** Goes half-open, since nothing is known of a dependency that was forced open. */
    public void resumeAfterForceOpen(long now) {
        locked(() -> enter(current.period.thenHalfOpen(now), Cause.FORCE_OPEN_ENDED, null));
    }

    /** Closes and forgets everything. */
    public void close(Cause cause, long now) {
        locked(() -> {
            removed |= cause == Cause.BREAKER_REMOVED;
            enter(Period.closed(now, 0), cause, null);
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
        if (failed || slow || ticket.isTrial() || !window.absorbsSuccess(now)) {
            judge(ticket.original, failed, slow, now);
        }
    }

    private void judge(Ticket ticket, boolean failed, boolean slow, long now) {
        lock.lock();
        try {
            if (ticket == current && !removed) {
                judgeWindow(window.add(failed, slow, now), now);
            } else if (takeBack(ticket)) {
                trials.add(failed, slow);
                judgeTrials(now);
            }
        } finally {
            lock.unlock();
        }
    }

    void start(Ticket trial) {
        locked(() -> {
            if (trialsOut.contains(trial)) {
                trial.startedUnder = rules;
                trial.started = environment.nanos();
                limit(trial, trial.started);
            }
        });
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
            if (current.period.state == CircuitState.CLOSED) {
                return current;
            }
            if (current.period.state == CircuitState.OPEN || trials.calls + trialsOut.size() >= rules.probes) {
                return null;
            }
            Ticket trial = new Ticket(this, current.period, true);
            trialsOut.add(trial);
            return trial;
        } finally {
            lock.unlock();
        }
    }

    /** Gives a running trial no more than the timeout from now, so that an edit can rescue a breaker whose trial hangs. */
    private void limit(Ticket trial, long now) {
        BreakerRules startedUnder = trial.startedUnder;
        if (startedUnder == null
                || rules.trialsCanHang()
                || now - trial.started + rules.probeTimeout >= trial.allowed) {
            return;
        }
        trial.allowed = now - trial.started + rules.probeTimeout;
        boolean slow = startedUnder.isSlow(trial.allowed);
        trial.hangTimer.cancel();
        trial.hangTimer =
                environment.schedule(rules.probeTimeout, () -> record(trial, true, slow, environment.nanos()));
    }

    private boolean takeBack(Ticket trial) {
        trial.hangTimer.cancel();
        return trialsOut.remove(trial);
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
        if (trials.calls < rules.probes) {
            return;
        }
        if (rules.tooManyFailures(trials) || rules.tooSlow(trials)) {
            open(current.period.failedRounds + 1, Cause.TRIALS_FAILED, trials, now);
        } else {
            enter(Period.closed(now, rules.rampUp), Cause.TRIALS_PASSED, rules.evidence(trials));
        }
    }

    private void open(int failedRounds, Cause cause, Tally tally, long now) {
        jitterDraw = environment.random();
        long coolDown = rules.coolDown(failedRounds, jitterDraw);
        enter(current.period.thenOpen(now, coolDown, failedRounds), cause, rules.evidence(tally));
        announceEndIn(coolDown);
    }

    /** Counts from the opening. If that end has passed, the cool-down ends now and not in the past. */
    private void shortenCoolDown(long now) {
        Period period = current.period;
        if (period.state != CircuitState.OPEN) {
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
        if (period.cooledDown(now)) {
            enter(period.thenHalfOpen(period.since + period.coolDown), Cause.COOL_DOWN_ENDED, null);
        }
    }

    private void enter(Period next, Cause cause, @Nullable Evidence evidence) {
        CircuitState from = current.period.state;
        coolDownTimer.cancel();
        trialsOut.forEach(trial -> trial.hangTimer.cancel());
        trialsOut.clear();
        trials = new Tally();
        if (next.state == CircuitState.CLOSED) {
            window = Window.empty(rules);
        }
        current = new Ticket(this, next, false);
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
