package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.CircuitState;
import dev.fusebox.Policy;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.Scope;
import java.time.Duration;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class EditTest extends EngineFixture {

    @Test
    void anOpenBreakerStaysOpenForTheRestOfItsCoolDown() {
        breaker(rules -> rules.windowCalls(2));
        fail(2);
        time.advance(seconds(10));

        breaker(rules -> rules.windowCalls(50).failureRatePercent(90).openFor(seconds(300)));
        apply();

        time.advance(seconds(19));
        assertThat(guard.state()).isEqualTo(OPEN);
        time.advance(seconds(1));
        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void aShorterCoolDownCountsFromTheTripAndEndsWithNoCall() {
        breaker(rules -> rules.windowCalls(2).openFor(seconds(54_000)));
        fail(2);
        time.advance(seconds(10));

        breaker(rules -> rules.windowCalls(2).openFor(seconds(30)));

        assertThat(time.pendingTimers())
                .as("the first cool-down has left no timer")
                .isOne();
        time.advance(seconds(19));
        assertThat(transitions).hasSize(1);
        time.advance(seconds(1));
        assertThat(transitions).hasSize(2);
        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void aShorterCoolDownThatHasAlreadyPassedEndsAtTheEdit() {
        breaker(rules -> rules.windowCalls(2).openFor(seconds(54_000)));
        fail(2);
        time.advance(seconds(100));

        breaker(rules -> rules.windowCalls(2).openFor(seconds(30)));

        assertThat(transitions).hasSize(2);
        assertThat(transitions.get(1).period().since()).isEqualTo(time.nanos());
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void anEditOfSomethingElseDoesNotDrawTheJitterAgain() {
        breaker(rules -> rules.windowCalls(2).openForJitterPercent(50));
        fail(2);

        for (int window = 3; window < 30; window++) {
            int calls = window;
            breaker(rules -> rules.windowCalls(calls).openForJitterPercent(50));
        }

        time.advance(Duration.ofNanos(transitions.get(0).period().coolDown() - 1));
        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void aShrunkCountWindowKeepsItsNewestOutcomes() {
        breaker(rules -> rules.windowCalls(10));
        succeed(12);
        fail(1);

        breaker(rules -> rules.windowCalls(4));
        fail(1);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(4, 2, 0, 50, OptionalDouble.empty()));
        assertThat(transitions.get(0).policy().version()).isEqualTo(2);
    }

    @Test
    void aGrownCountWindowKeepsAllItsOutcomes() {
        breaker(rules -> rules.windowCalls(3));
        succeed(9);

        breaker(rules -> rules.windowCalls(6));
        fail(3);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(6, 3, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void aShrunkTimeWindowKeepsItsNewestSeconds() {
        breaker(rules -> rules.windowTime(seconds(60)).minimumCalls(2));
        succeed(50);
        time.advance(seconds(20));
        fail(1);
        time.advance(seconds(2));

        breaker(rules -> rules.windowTime(seconds(5)).minimumCalls(2));
        fail(1);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(2, 2, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void anotherKindOfWindowStartsEmpty() {
        breaker(rules -> rules.windowCalls(4));
        fail(3);

        breaker(rules -> rules.windowTime(seconds(10)).minimumCalls(4));
        fail(3);

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void askingForFewerTrialsThanHaveRunDecidesAtOnce() {
        breaker(rules -> rules.windowCalls(1).probes(5));
        fail(1);
        time.advance(seconds(30));
        succeed(2);

        breaker(rules -> rules.windowCalls(1).probes(2));

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void onlyRemovingTheBreakerDiscardsItsState() {
        breaker(rules -> rules.windowCalls(1));
        fail(1);

        push(policy -> policy);
        breaker(rules -> rules.windowCalls(1));

        assertThat(guard.state()).isEqualTo(CLOSED);
        assertThat(transitions)
                .extracting(Transition::cause)
                .containsExactly(Cause.FAILURE_RATE, Cause.BREAKER_REMOVED);
    }

    @Test
    void aResetClosesOnlyWhatMatchesAndEmptiesTheWindow() {
        breaker(rules -> rules.windowCalls(2));
        fail(2);
        engine.reset(new Scope("catalog/*", null, null));
        assertThat(guard.state()).isEqualTo(OPEN);

        engine.reset(new Scope("payments/*", null, null));
        fail(1);
        engine.reset(new Scope(ENDPOINT, null, null));
        fail(1);

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aRampThatIsAddedAfterRecoveryDoesNotThrottleTheCircuit() {
        breaker(rules -> rules.windowCalls(1));
        fail(1);
        time.advance(seconds(30));
        succeed(1);

        breaker(rules -> rules.windowCalls(1).rampUp(seconds(300)));

        assertThat(admitted(100)).isEqualTo(100);
    }

    @Test
    void aNewProbeTimeoutEndsATrialThatWouldHaveHungForEver() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)).probeTimeout(Policy.UNLIMITED));
        fail(1);
        time.advance(seconds(1));
        guard.acquire();
        time.advance(seconds(100));

        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)).probeTimeout(seconds(5)));
        time.advance(seconds(5));

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
    }
}
