package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import dev.fusebox.Statistics;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PushedBreakerTest extends JoinedFixture {
    private final List<String> transitions = new CopyOnWriteArrayList<>();
    private final CircuitBreaker breaker = registries
            .circuitBreakers()
            .circuitBreaker(
                    NAME,
                    CircuitBreakerConfig.custom()
                            .slidingWindowSize(10)
                            .minimumNumberOfCalls(10)
                            .permittedNumberOfCallsInHalfOpenState(2)
                            .waitDurationInOpenState(Duration.ofHours(1))
                            .ignoreExceptions(IllegalArgumentException.class)
                            .build());

    @BeforeEach
    void listen() {
        breaker.getEventPublisher()
                .onStateTransition(
                        event -> transitions.add(event.getStateTransition().name()));
    }

    @Test
    void aTripOfTheStockBreakerIsExplainedByItsCounts() {
        List<StateChange> changes = new CopyOnWriteArrayList<>();
        fusebox.onStateChange(changes::add);

        failCalls(10);

        await().untilAsserted(
                        () -> assertThat(changes)
                                .singleElement()
                                .hasToString(
                                        "payments is open for 1h: 10 of 10 calls failed against a threshold of 50%, and 0 were slow against a threshold of 100% (policy resilience4j (from code))"));
    }

    @Test
    void aPushedSectionJudgesTheCallsThatWereMadeBeforeIt() {
        List<Object> events = new CopyOnWriteArrayList<>();
        failCalls(3);
        push(policy -> policy.breaker(BreakerPolicy.builder().windowCalls(4).build()));
        breaker.getEventPublisher()
                .onEvent(event -> events.add(event.getEventType().name()));
        assertThat(breaker.getMetrics().getNumberOfFailedCalls()).isEqualTo(3);
        assertThat(breaker.getCircuitBreakerConfig().getSlidingWindowSize()).isEqualTo(4);

        assertThatThrownBy(() -> breaker.executeRunnable(() -> Integer.parseInt("ignored")));
        failCalls(1);

        assertThatThrownBy(() -> breaker.executeSupplier(() -> ""))
                .isInstanceOf(CallNotPermittedException.class)
                .hasMessageContaining("is OPEN");
        assertThat(events)
                .containsExactly(
                        "IGNORED_ERROR", "ERROR", "FAILURE_RATE_EXCEEDED", "STATE_TRANSITION", "NOT_PERMITTED");
        assertThat(breaker.getMetrics().getFailureRate()).isEqualTo(100);
    }

    @Test
    void anOpenBreakerStaysOpenThroughAPushAndItsWithdrawal() {
        failCalls(10);

        push(policy -> policy.breaker(
                BreakerPolicy.builder().openFor(Duration.ofHours(1)).build()));
        assertThat(breaker.tryAcquirePermission()).isFalse();
        withdraw();

        assertThat(breaker.tryAcquirePermission()).isFalse();
        assertThat(transitions).containsExactly("CLOSED_TO_OPEN");
    }

    @Test
    void aShorterCoolDownIsToldToListenersWithNoCallAndItsTrialsDecide() {
        failCalls(10);

        push(policy -> policy.breaker(
                BreakerPolicy.builder().openFor(Duration.ofMillis(1)).probes(2).build()));
        await().until(() -> transitions.contains("OPEN_TO_HALF_OPEN"));
        assertThat(Stream.generate(breaker::tryAcquirePermission).limit(3)).containsExactly(true, true, false);
        breaker.releasePermission();
        breaker.onSuccess(1, TimeUnit.MILLISECONDS);
        breaker.executeSupplier(() -> "");

        assertThat(transitions).containsExactly("CLOSED_TO_OPEN", "OPEN_TO_HALF_OPEN", "HALF_OPEN_TO_CLOSED");
    }

    @Test
    void aForceOpenRejectsWithTheStockExceptionAndEndsInTrials() {
        Registration override = controls.forceOpen("pay*");
        assertThatThrownBy(() -> breaker.executeSupplier(() -> "")).isInstanceOf(CallNotPermittedException.class);
        assertThat(statistics().rejections(Statistics.Rejection.FORCED)).isEqualTo(1);

        override.close();
        breaker.executeSupplier(() -> "");
        awaitTransitions("CLOSED_TO_FORCED_OPEN", "FORCED_OPEN_TO_HALF_OPEN");
        breaker.executeSupplier(() -> "");

        assertThat(transitions)
                .containsExactly("CLOSED_TO_FORCED_OPEN", "FORCED_OPEN_TO_HALF_OPEN", "HALF_OPEN_TO_CLOSED");
        assertThat(fusebox.guard(NAME).state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aForceCloseLetsCallsThroughAndKeepsJudgingThem() {
        Registration override = controls.forceClose(NAME);
        failCalls(10);
        assertThat(breaker.executeSupplier(() -> "ran")).isEqualTo("ran");

        override.close();

        assertThat(breaker.tryAcquirePermission()).isFalse();
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
    }

    @Test
    void aResetClosesTheStockBreakerAndEmptiesItsWindow() {
        failCalls(10);
        controls.reset(NAME);
        failCalls(9);
        controls.reset(NAME);
        failCalls(9);

        assertThat(transitions).containsExactly("CLOSED_TO_OPEN", "OPEN_TO_CLOSED");
    }

    @Test
    void whatTheServiceSetsByHandRanksAboveAPolicyAndBelowAnOverride() {
        push(policy -> policy.breaker(BreakerPolicy.builder().windowCalls(1).build()));
        breaker.transitionToDisabledState();
        failCalls(2);
        assertThat(breaker.tryAcquirePermission()).isTrue();

        Registration override = controls.forceOpen(NAME);
        assertThat(breaker.tryAcquirePermission()).isFalse();
        override.close();
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.DISABLED);

        breaker.transitionToClosedState();
        failCalls(1);
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
    }

    @Test
    void aSectionThatIsOffOrOnlyObservesRejectsNothing() {
        push(policy -> policy.breaker(
                BreakerPolicy.builder().windowCalls(1).observeOnly(true).build()));
        failCalls(2);
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.METRICS_ONLY);
        assertThat(fusebox.guard(NAME).state()).isEqualTo(CircuitState.OPEN);

        push(policy -> policy.breaker(BreakerPolicy.disabled()));
        failCalls(20);
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.DISABLED);

        withdraw();
        failCalls(10);
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
    }

    @Test
    void aTrialThatIsGivenBackAndThenFailsOpensItAgainAsUnderReactiveSpringCloud() {
        push(policy -> policy.breaker(BreakerPolicy.builder().build()));
        controls.forceOpen(NAME).close();

        assertThat(breaker.tryAcquirePermission()).isTrue();
        breaker.releasePermission();
        breaker.onError(1, TimeUnit.SECONDS, new TimeoutException());

        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
    }

    @Test
    void aListenerThatReadsTheStateUndoesNothingAndAResetEndsWhatWasSetByHand() {
        push(policy -> policy.breaker(BreakerPolicy.builder().build()));
        breaker.getEventPublisher().onStateTransition(event -> breaker.getState());

        breaker.transitionToForcedOpenState();
        assertThat(breaker.tryAcquirePermission()).isFalse();
        controls.reset(NAME);

        assertThat(breaker.tryAcquirePermission()).isTrue();
        awaitTransitions("CLOSED_TO_FORCED_OPEN", "FORCED_OPEN_TO_CLOSED");
    }

    @Test
    void listenersOfTwoBreakersMayReadEachOther() {
        CircuitBreaker other = registries.circuitBreakers().circuitBreaker("stock");
        Phaser bothInListeners = new Phaser(2);
        List<CircuitBreaker.State> seen = new CopyOnWriteArrayList<>();
        Map.of(breaker, other, other, breaker)
                .forEach((one, next) -> one.getEventPublisher().onStateTransition(event -> {
                    bothInListeners.arriveAndAwaitAdvance();
                    seen.add(next.getState());
                }));

        Stream.of(breaker, other).forEach(one -> new Thread(one::transitionToOpenState).start());

        await().untilAsserted(
                        () -> assertThat(seen).containsExactly(CircuitBreaker.State.OPEN, CircuitBreaker.State.OPEN));
    }

    @Test
    void aPolicyThatComesAndGoesDuringTheTrialsLeavesANewRound() {
        breaker.transitionToOpenState();
        breaker.transitionToHalfOpenState();
        assertThat(Stream.generate(breaker::tryAcquirePermission).limit(3)).containsExactly(true, true, false);

        push(policy -> policy.breaker(BreakerPolicy.builder().probes(5).build()));
        breaker.onSuccess(1, TimeUnit.MILLISECONDS);
        breaker.onSuccess(1, TimeUnit.MILLISECONDS);
        withdraw();

        assertThat(breaker.tryAcquirePermission()).isTrue();
    }

    /** The agent's thread may be the one that tells the listeners, and calls do not wait for it. */
    private void awaitTransitions(String... expected) {
        await().untilAsserted(() -> assertThat(transitions).containsExactly(expected));
    }

    private void failCalls(int times) {
        for (int call = 0; call < times; call++) {
            assertThatThrownBy(() -> breaker.executeSupplier(JoinedFixture::fail))
                    .isInstanceOf(UncheckedIOException.class);
        }
    }
}
