package dev.fusebox.proof;

import static dev.fusebox.internal.breaker.Transition.Cause.BREAKER_REMOVED;
import static dev.fusebox.internal.breaker.Transition.Cause.COOL_DOWN_ENDED;
import static dev.fusebox.internal.breaker.Transition.Cause.FAILURE_RATE;
import static dev.fusebox.internal.breaker.Transition.Cause.RESET;
import static dev.fusebox.internal.breaker.Transition.Cause.TRIALS_FAILED;
import static dev.fusebox.internal.breaker.Transition.Cause.TRIALS_PASSED;
import static dev.fusebox.proof.BareBreaker.rules;
import static dev.fusebox.proof.Race.explore;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.proof.BareBreaker.Judged;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Races on the state machine, between callers, timers and operators. One failure trips these breakers. */
@Tag("lincheck")
class TransitionsLincheckTest {
    private static final Duration COOL_DOWN = Duration.ofSeconds(30);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(60);
    private static final BreakerRules ONE_PROBE = rules(BreakerPolicy.builder().windowCalls(1));
    private static final BreakerRules TWO_PROBES =
            rules(BreakerPolicy.builder().windowCalls(1).probes(2));

    @Test
    void twoFailuresAtOnceTripItOnce() {
        explore(() -> {
            BareBreaker circuit = new BareBreaker(ONE_PROBE);

            return Race.between(circuit::fail, circuit::fail).then(() -> {
                assertEquals(List.of(FAILURE_RATE), circuit.causes());
                assertEquals(1, circuit.time.pendingTimers());
            });
        });
    }

    @Test
    void twoCallersAndTheTimerEndACoolDownOnceAndStartOneTrial() {
        explore(() -> {
            BareBreaker circuit = new BareBreaker(ONE_PROBE);
            circuit.fail();
            circuit.time.jump(COOL_DOWN);
            Ticket[] got = new Ticket[2];

            return Race.between(() -> got[0] = circuit.admit(), () -> got[1] = circuit.admit(), circuit.time::runDue)
                    .then(() -> {
                        assertNotEquals(got[0] == null, got[1] == null);
                        assertEquals(List.of(FAILURE_RATE, COOL_DOWN_ENDED), circuit.causes());
                    });
        });
    }

    @Test
    void aTrialThatEndsAsItTimesOutGetsOneVerdict() {
        explore(() -> {
            BareBreaker circuit = halfOpen(ONE_PROBE);
            Ticket trial = circuit.admit();
            circuit.time.jump(PROBE_TIMEOUT);

            return Race.between(() -> circuit.succeed(trial), circuit.time::runDue)
                    .then(() -> assertTrue(List.of(
                                    List.of(FAILURE_RATE, COOL_DOWN_ENDED, TRIALS_PASSED),
                                    List.of(FAILURE_RATE, COOL_DOWN_ENDED, TRIALS_FAILED))
                            .contains(circuit.causes())));
        });
    }

    @Test
    void twoTrialsThatEndTogetherAreJudgedTogether() {
        explore(() -> {
            BareBreaker circuit = halfOpen(TWO_PROBES);

            return Race.between(circuit::succeed, circuit::fail)
                    .then(() -> assertEquals(List.of(new Judged(1, 1), new Judged(2, 1)), circuit.verdicts()));
        });
    }

    @Test
    void aTrialThatIsGivenBackGoesToExactlyOneOtherCaller() {
        explore(() -> {
            BareBreaker circuit = halfOpen(ONE_PROBE);
            Ticket trial = circuit.admit();
            Ticket[] got = new Ticket[2];

            return Race.between(() -> got[0] = circuit.admit(), () -> {
                        trial.release();
                        got[1] = circuit.admit();
                    })
                    .then(() -> assertNotEquals(got[0] == null, got[1] == null));
        });
    }

    @Test
    void aFailureFromBeforeTheTripNeverSpoilsTheRecovery() {
        explore(() -> {
            BareBreaker circuit = new BareBreaker(ONE_PROBE);
            Ticket straggler = circuit.admit();
            circuit.fail();
            circuit.time.jump(COOL_DOWN);

            return Race.between(() -> circuit.fail(straggler), circuit::succeed)
                    .then(() -> assertEquals(List.of(FAILURE_RATE, COOL_DOWN_ENDED, TRIALS_PASSED), circuit.causes()));
        });
    }

    @Test
    void anEditToFewerProbesAsATrialEndsClosesItOnce() {
        explore(() -> {
            BareBreaker circuit = halfOpen(TWO_PROBES);

            return Race.between(circuit::succeed, () -> circuit.edit(ONE_PROBE))
                    .then(() -> assertEquals(List.of(FAILURE_RATE, COOL_DOWN_ENDED, TRIALS_PASSED), circuit.causes()));
        });
    }

    @Test
    void aResetAsATrialFailsLeavesItClosedWithNoTimer() {
        explore(() -> {
            BareBreaker circuit = halfOpen(ONE_PROBE);
            Ticket trial = circuit.admit();

            return Race.between(() -> circuit.fail(trial), () -> circuit.close(RESET))
                    .then(() -> {
                        assertEquals(CircuitState.CLOSED, circuit.state());
                        assertEquals(0, circuit.time.pendingTimers());
                    });
        });
    }

    @Test
    void aFailureAsTheBreakerIsRemovedNeverLeavesItOpen() {
        explore(() -> {
            BareBreaker circuit = new BareBreaker(ONE_PROBE);

            return Race.between(circuit::fail, () -> circuit.close(BREAKER_REMOVED))
                    .then(() -> assertTrue(List.of(List.of(), List.of(FAILURE_RATE, BREAKER_REMOVED))
                            .contains(circuit.causes())));
        });
    }

    private static BareBreaker halfOpen(BreakerRules rules) {
        BareBreaker circuit = new BareBreaker(rules);
        circuit.fail();
        circuit.time.advance(COOL_DOWN);
        return circuit;
    }
}
