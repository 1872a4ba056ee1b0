package dev.fusebox.internal.breaker;

import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.time.Environment;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** The trials of a half-open breaker: those that are out, how long each may take, and the outcomes. Guarded by the breaker's lock. */
final class Trials {
    private final Set<Ticket> out = new LinkedHashSet<>();
    private final Environment environment;
    private Tally outcomes = new Tally();

    Trials(Environment environment) {
        this.environment = environment;
    }

    Tally outcomes() {
        return outcomes;
    }

    /** Those that are out, and those that have ended. */
    long given() {
        return outcomes.calls + out.size();
    }

    TrialCounts counts() {
        return new TrialCounts((int) given(), (int) outcomes.calls, (int) outcomes.failures, (int) outcomes.slow);
    }

    Optional<Ticket> oldest() {
        return out.stream().findFirst();
    }

    void give(Ticket trial) {
        out.add(trial);
    }

    void start(Ticket trial, BreakerRules rules) {
        if (out.contains(trial)) {
            trial.startedUnder = rules;
            trial.started = environment.nanos();
            limit(trial, rules, trial.started);
        }
    }

    /** Returns whether it was still out. */
    boolean takeBack(Ticket trial) {
        trial.hangTimer.cancel();
        return out.remove(trial);
    }

    /** Gives each running trial no more than the timeout from now, so that an edit can rescue a breaker whose trial hangs. */
    void limitAll(BreakerRules rules, long now) {
        out.forEach(trial -> limit(trial, rules, now));
    }

    void clear() {
        out.forEach(trial -> trial.hangTimer.cancel());
        out.clear();
        outcomes = new Tally();
    }

    private void limit(Ticket trial, BreakerRules rules, long now) {
        BreakerRules startedUnder = trial.startedUnder;
        if (startedUnder == null
                || rules.trialsCanHang()
                || now - trial.started + rules.probeTimeout >= trial.allowed) {
            return;
        }
        trial.allowed = now - trial.started + rules.probeTimeout;
        boolean slow = startedUnder.isSlow(trial.allowed);
        trial.hangTimer.cancel();
        trial.hangTimer = environment.schedule(rules.probeTimeout, () -> trial.record(true, slow, environment.nanos()));
    }
}
