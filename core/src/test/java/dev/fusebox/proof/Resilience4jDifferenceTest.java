package dev.fusebox.proof;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.proof.Step.acquire;
import static dev.fusebox.proof.Step.advance;
import static dev.fusebox.proof.Step.complete;
import static dev.fusebox.proof.Step.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.OverrideAction;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pins the differences in behaviour that docs/guides/resilience4j.md lists for the breaker. */
class Resilience4jDifferenceTest {
    private static final Step<Circuit> FAIL = Step.fail(new IOException());
    private static final Step<Circuit> COOL_DOWN = advance(Duration.ofSeconds(31));

    private record States(CircuitState ours, CircuitState theirs) {}

    private final BreakerPolicy.Builder policy = BreakerPolicy.builder().windowCalls(1);

    @Test
    void withNoCallAfterTheCoolDownOnlyOursIsHalfOpen() {
        assertThat(after(List.of(FAIL, COOL_DOWN))).isEqualTo(new States(HALF_OPEN, OPEN));
    }

    @Test
    void atTheInstantTheCoolDownEndsOnlyOursAdmitsATrial() {
        assertThat(after(List.of(FAIL, advance(Duration.ofSeconds(30)), succeed())))
                .isEqualTo(new States(CLOSED, OPEN));
    }

    @Test
    void aSuccessFromBeforeTheTripClosesOnlyTheirs() {
        assertThat(after(List.of(acquire(), FAIL, COOL_DOWN, acquire(), complete(0, Verdict.SUCCESS))))
                .isEqualTo(new States(HALF_OPEN, CLOSED));
    }

    @Test
    void anIgnoredCallFromBeforeTheTripGivesOnlyTheirsAnExtraTrial() {
        assertThat(after(List.of(acquire(), FAIL, COOL_DOWN, acquire(), complete(0, Verdict.IGNORED), succeed())))
                .isEqualTo(new States(HALF_OPEN, CLOSED));
    }

    @Test
    void withMoreProbesThanMinimumCallsOnlyOursWaitsForThemAll() {
        policy.probes(2);

        assertThat(after(List.of(FAIL, COOL_DOWN, succeed()))).isEqualTo(new States(HALF_OPEN, CLOSED));
    }

    @Test
    void aTrialThatHangsReopensOnlyOurs() {
        assertThat(after(List.of(FAIL, COOL_DOWN, acquire(), advance(Duration.ofSeconds(60)))))
                .isEqualTo(new States(OPEN, HALF_OPEN));
    }

    @Test
    void aFailureFromAnIdleHourAgoCountsOnlyInTheirs() {
        policy.windowCalls(2);

        assertThat(after(List.of(FAIL, advance(Duration.ofHours(1)), succeed())))
                .isEqualTo(new States(CLOSED, OPEN));
    }

    @Test
    void byDefaultTwentyFailuresOpenOnlyOurs() {
        assertThat(withDefaultsAfter(Collections.nCopies(20, FAIL))).isEqualTo(new States(OPEN, CLOSED));
    }

    @Test
    void byDefaultSlowCallsOpenOnlyTheirs() {
        assertThat(withDefaultsAfter(Collections.nCopies(100, Step.succeedAfter(Duration.ofSeconds(61)))))
                .isEqualTo(new States(CLOSED, OPEN));
    }

    @Test
    void failuresWhileForcedClosedAreJudgedOnlyByOurs() {
        RealCircuit ours = new RealCircuit();
        ours.edit(policy.build());
        Resilience4jCircuit theirs = Resilience4jCircuit.asItComes(policy.build());
        ours.start(new Force(OverrideAction.FORCE_CLOSE, 100, true, Policy.UNLIMITED));
        theirs.breaker.transitionToDisabledState();

        FAIL.runOn(ours);
        FAIL.runOn(theirs);
        ours.release(0);

        assertThat(ours.state()).isEqualTo(OPEN);
        assertThat(theirs.breaker.getMetrics().getNumberOfFailedCalls()).isZero();
    }

    private States after(List<Step<Circuit>> steps) {
        return run(policy.build(), Resilience4jCircuit.asItComes(policy.build()), steps);
    }

    private static States withDefaultsAfter(List<Step<Circuit>> steps) {
        return run(BreakerPolicy.builder().build(), Resilience4jCircuit.withItsDefaults(), steps);
    }

    private static States run(BreakerPolicy ourPolicy, Circuit theirs, List<Step<Circuit>> steps) {
        RealCircuit ours = new RealCircuit();
        ours.edit(ourPolicy);
        for (Step<Circuit> step : steps) {
            step.runOn(ours);
            step.runOn(theirs);
        }
        return new States(ours.state(), theirs.state());
    }
}
