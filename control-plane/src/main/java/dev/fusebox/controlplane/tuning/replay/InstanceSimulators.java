package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.internal.breaker.BreakerRules;
import java.time.Instant;
import java.util.List;

/** Instances that each decide alone. So one can stand for the worst, and one for all the others. */
record InstanceSimulators(CallSimulator worst, CallSimulator typical) implements CircuitSimulator {
    static InstanceSimulators of(BreakerRules rules, Instant origin, int run) {
        return new InstanceSimulators(
                new CallSimulator(rules, origin, 2L * run), new CallSimulator(rules, origin, 2L * run + 1));
    }

    @Override
    public void play(Stretch stretch) {
        worst.play(stretch, 1, stretch.worst());
        typical.play(stretch, stretch.instances(), stretch.instances() - stretch.worst());
    }

    @Override
    public double trips() {
        return worst.trips() + typical.trips();
    }

    @Override
    public double rejected() {
        return worst.rejected() + typical.rejected();
    }

    @Override
    public double failed() {
        return worst.failed() + typical.failed();
    }

    @Override
    public List<Replay.OpenSpell> worstSpells() {
        return worst.spells();
    }

    @Override
    public List<Replay.OpenSpell> typicalSpells() {
        return typical.spells();
    }
}
