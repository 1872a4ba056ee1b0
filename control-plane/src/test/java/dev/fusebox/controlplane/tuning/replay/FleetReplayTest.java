package dev.fusebox.controlplane.tuning.replay;

import static dev.fusebox.controlplane.reporting.traffic.SimulatedFleet.CIRCUIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.SimulatedFleet;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Twenty instances each make a call every two seconds. */
class FleetReplayTest {
    private static final int INSTANCES = 20;
    private static final Policy NO_BREAKER =
            Policy.builder("payments", "payments/*").build();

    @Test
    void aDependencyThatDiesCostsTheFleetADozenCallsAndInstancesAloneTwoHundred() {
        List<MergedReports> rows = history((instance, second) -> second > 300 ? 1 : 0);

        Replay.Estimate alone = replay(DecisionScope.INSTANCE, rows);
        Replay.Estimate together = replay(DecisionScope.FLEET, rows);

        assertThat(alone.failures().likely()).isBetween(190L, 210L);
        assertThat(together.failures().likely()).isBetween(11L, 15L);
        // An instance without a call in some report interval goes uncounted there.
        assertThat(together.trips().likely()).isBetween(INSTANCES - 2L, (long) INSTANCES);
        assertThat(together.typicalInstance().get(0).since())
                .isBefore(alone.typicalInstance().get(0).since());
        assertThat(together.assumptions()).anyMatch(assumption -> assumption.contains("confined to a zone"));
    }

    @Test
    void aHealthyHistoryOpensNothing() {
        Replay.Estimate together = replay(DecisionScope.FLEET, history((instance, second) -> 0.02));

        assertThat(together.trips().high()).isZero();
        assertThat(together.rejections().high()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "10, 10", "12, 20"})
    void theFleetOpensOnlyIfMostOfItsInstancesFail(int sick, int opened) {
        CircuitSimulator fleet = simulator(Duration.ofHours(1));

        fleet.play(stretch(0, 60, 0));
        fleet.play(stretch(60, 60, sick));

        assertThat(fleet.trips()).isEqualTo(opened);
    }

    @Test
    void theWholeCircuitGetsOneTrialAndThenAllCloseTogether() {
        CircuitSimulator fleet = simulator(Duration.ofSeconds(30));
        fleet.play(stretch(0, 60, 0));
        fleet.play(stretch(60, 10, INSTANCES));
        double untilOpen = fleet.failed();

        fleet.play(stretch(70, 60, INSTANCES));
        fleet.play(stretch(130, 60, 0));

        assertThat(fleet.failed() - untilOpen).isEqualTo(2);
        assertThat(fleet.worstSpells())
                .isEqualTo(fleet.typicalSpells())
                .singleElement()
                .extracting(Replay.OpenSpell::until)
                .isNotNull();
    }

    private static Stretch stretch(double start, double seconds, int sick) {
        return new Stretch(start, seconds, seconds / 2, INSTANCES, 1, rank -> rank <= sick ? 1 : 0, rank -> 0);
    }

    private static CircuitSimulator simulator(Duration openFor) {
        return CircuitSimulator.of(breaker(DecisionScope.FLEET, openFor), Instant.EPOCH, 1);
    }

    private static List<MergedReports> history(SimulatedFleet.Odds failing) {
        return new SimulatedFleet(INSTANCES, 420, 0.5, false, failing).run(NO_BREAKER, 1, 5);
    }

    /** The cool-down outlasts the history, so no trial adds to the failures. */
    private static Replay.Estimate replay(DecisionScope scope, List<MergedReports> rows) {
        return Replayer.of(CIRCUIT, breaker(scope, Duration.ofHours(1)), Optional.empty(), Optional.empty(), rows)
                .estimate();
    }

    private static Sourced<BreakerPolicy> breaker(DecisionScope scope, Duration openFor) {
        BreakerPolicy section =
                BreakerPolicy.builder().scope(scope).openFor(openFor).probes(1).build();
        return new Sourced<>(section, new VersionedPolicy(NO_BREAKER, 1));
    }
}
