package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import java.time.Instant;
import java.util.List;

/** Plays evenly spaced calls to core's own breaker, as one instance. */
final class CallSimulator {
    private final ReplayEnvironment environment;
    private final Breaker breaker;
    private final OpenSpells spells;
    private double owed;
    private double weight;
    private double trips;
    private double rejected;
    private double failed;

    CallSimulator(BreakerRules rules, Instant origin, long seed) {
        this.environment = new ReplayEnvironment(seed);
        this.spells = new OpenSpells(origin);
        this.breaker = new Breaker(rules, environment, this::transitioned, 0);
    }

    /**
     * Plays the calls of the instance of this rank.
     *
     * @param instances how many this one stands for
     */
    void play(Stretch stretch, int rank, int instances) {
        double failing = stretch.failing().applyAsDouble(rank);
        double slow = stretch.slow().applyAsDouble(rank);
        weight = instances;
        owed += stretch.calls();
        long count = (long) owed;
        owed -= (double) count;
        for (long call = 0; call < count; call++) {
            environment.moveTo(stretch.timeOf(call, count));
            Ticket ticket = breaker.admit(environment.nanos(), false);
            if (ticket == null) {
                rejected += weight;
            } else {
                boolean fails = environment.happens(failing);
                failed += fails ? weight : 0;
                ticket.record(fails, environment.happens(slow), environment.nanos());
            }
        }
    }

    double trips() {
        return trips;
    }

    double rejected() {
        return rejected;
    }

    double failed() {
        return failed;
    }

    List<Replay.OpenSpell> spells() {
        return spells.all();
    }

    private void transitioned(Transition transition) {
        if (transition.from() == CircuitState.CLOSED) {
            trips += weight;
            spells.begin(environment.nanos());
        } else if (transition.period().state() == CircuitState.CLOSED) {
            spells.end(environment.nanos());
        }
    }
}
