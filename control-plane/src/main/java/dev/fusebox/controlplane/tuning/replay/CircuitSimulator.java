package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Instant;
import java.util.List;

/** Plays a circuit's calls to its breakers. The counts are of all its instances together. */
interface CircuitSimulator {
    /** Each run has its own luck. */
    static CircuitSimulator of(Sourced<BreakerPolicy> breaker, Instant origin, int run) {
        return breaker.section().scope() == DecisionScope.FLEET
                ? new FleetSimulator(breaker, origin, run)
                : InstanceSimulators.of(new BreakerRules(breaker.section(), breaker.source(), 0), origin, run);
    }

    void play(Stretch stretch);

    double trips();

    double rejected();

    /** The calls that ran and failed. */
    double failed();

    List<Replay.OpenSpell> worstSpells();

    List<Replay.OpenSpell> typicalSpells();
}
