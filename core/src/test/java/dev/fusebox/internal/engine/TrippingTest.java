package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.io.FileNotFoundException;
import java.time.Duration;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class TrippingTest extends EngineFixture {

    @Test
    void halfOfTheLastTwentyOpensOnTheTenthFailureAndExplainsItself() {
        breaker(rules -> rules.failureRatePercent(50).windowCalls(20));
        succeed(10);
        fail(9);
        assertThat(guard.state()).isEqualTo(CLOSED);

        fail(1);

        assertThat(guard.state()).isEqualTo(OPEN);
        assertThatThrownBy(() -> succeed(1))
                .isInstanceOf(CircuitOpenException.class)
                .hasMessageContaining("payments v1");
        assertThat(transitions).singleElement().satisfies(trip -> {
            assertThat(trip.cause()).isEqualTo(Cause.FAILURE_RATE);
            assertThat(trip.evidence()).isEqualTo(new Evidence(20, 10, 0, 50, OptionalDouble.empty()));
            assertThat(trip.policy().version()).isEqualTo(1);
        });
    }

    @Test
    void thereIsNoVerdictBelowTheMinimumAndASuccessCanBeTheCallThatReachesIt() {
        breaker(rules -> rules.windowCalls(20).minimumCalls(5));
        fail(4);
        assertThat(guard.state()).isEqualTo(CLOSED);

        succeed(1);

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void oldFailuresLeaveACountWindow() {
        breaker(rules -> rules.windowCalls(4));
        for (int round = 0; round < 5; round++) {
            succeed(3);
            fail(1);
        }
        assertThat(guard.state()).isEqualTo(CLOSED);

        fail(1);

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void aDecimalThresholdOpensExactlyAtItsValue() {
        breaker(rules -> rules.failureRatePercent(1.1).windowCalls(1000));
        succeed(1000);
        fail(10);
        assertThat(guard.state()).isEqualTo(CLOSED);

        fail(1);

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void anIdleCountWindowIsEmptiedButSteadySuccessesKeepItFull() {
        breaker(rules -> rules.windowCalls(4).windowIdle(seconds(60)));
        for (int i = 0; i < 10; i++) {
            time.advance(seconds(59));
            succeed(1);
        }
        fail(1);
        time.advance(seconds(60));
        fail(3);
        assertThat(guard.state()).isEqualTo(CLOSED);

        fail(1);

        assertThat(transitions.get(0).evidence().failures()).isEqualTo(4);
    }

    @Test
    void aTimeWindowJudgesOnlyItsLastSeconds() {
        breaker(rules -> rules.windowTime(seconds(10)).minimumCalls(4));
        fail(3);
        time.advance(seconds(10));
        succeed(2);
        time.advance(seconds(9));
        fail(1);
        assertThat(guard.state()).isEqualTo(CLOSED);

        fail(1);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(4, 2, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void aTimeWindowCountsEachSuccessInItsOwnSecondAndThroughAnEdit() {
        breaker(rules -> rules.windowTime(seconds(10)).minimumCalls(2));
        succeed(50);
        time.advance(seconds(1));
        succeed(7);
        breaker(rules -> rules.windowTime(seconds(10)).minimumCalls(3));
        succeed(3);
        time.advance(seconds(9));

        fail(10);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(20, 10, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void aTimeWindowIgnoresASuccessFromBeforeAReset() {
        breaker(rules -> rules.windowTime(seconds(10)).minimumCalls(2));
        Permit early = guard.acquire();
        engine.reset(EXACT);
        succeed(2);

        early.complete(Verdict.SUCCESS);
        fail(2);

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(4, 2, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void slowCallsOpenItThoughTheySucceed() {
        breaker(rules -> rules.windowCalls(2).slowAfter(millis(100)).slowRatePercent(50));
        take(millis(100));
        take(millis(100));
        assertThat(guard.state()).isEqualTo(CLOSED);

        take(millis(101));

        assertThat(transitions.get(0).cause()).isEqualTo(Cause.SLOW_RATE);
        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(2, 0, 1, 50, OptionalDouble.of(50)));
    }

    @Test
    void anIgnoredExceptionCountsAsNothingAndGetsNoFallback() {
        breaker(rules -> rules.windowCalls(1).ignoreExceptions("java.io.IOException"));

        assertThatThrownBy(() -> guard.call(
                        () -> {
                            throw new FileNotFoundException();
                        },
                        failure -> "fallback"))
                .isInstanceOf(FileNotFoundException.class);

        assertThat(guard.state()).isEqualTo(CLOSED);
        assertThat(traffic().count(Counter.IGNORED)).isEqualTo(1);
    }

    @Test
    void anExceptionThatIsNotRecordedCountsAsASuccess() {
        breaker(rules -> rules.windowCalls(2).recordExceptions("java.lang.IllegalStateException"));
        fail(5);
        assertThat(guard.state()).isEqualTo(CLOSED);

        guard.call(
                () -> {
                    throw new IllegalStateException();
                },
                failure -> "fallback");

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(2, 1, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void observeOnlyTracksTheStateAndRejectsNothing() {
        breaker(rules -> rules.windowCalls(1).observeOnly(true));
        fail(1);

        assertThat(admitted(5)).isEqualTo(5);
        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void everyEndpointUnderAPrefixHasItsOwnBreaker() {
        breaker(rules -> rules.windowCalls(1));
        fail(1);

        assertThat(engine.guard(ENDPOINT).idempotent().state()).isEqualTo(OPEN);
        assertThat(engine.guard("payments/refund").state()).isEqualTo(CLOSED);
    }

    @Test
    void withNoPolicyCallsPassAndAreCounted() {
        fail(30);
        succeed(2);

        Traffic traffic = traffic();
        assertThat(traffic.counts())
                .containsOnly(entry(Counter.SUCCESSES, 2L), entry(Counter.FAILURES, 30L), entry(Counter.ATTEMPTS, 32L));
        assertThat(traffic.exceptions()).containsOnly(entry("java.io.IOException", 30L));
        assertThat(traffic().hasAnything()).isFalse();
    }

    private void take(Duration duration) {
        guard.call(() -> {
            time.advance(duration);
            return "ok";
        });
    }
}
