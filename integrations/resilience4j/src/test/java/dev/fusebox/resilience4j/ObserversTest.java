package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Statistics.Rejection;
import dev.fusebox.spi.CallEvent;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ObserversTest extends JoinedFixture {
    private final CircuitBreaker breaker = registries.circuitBreakers().circuitBreaker(NAME);

    @Test
    void eachRejectionInsideARetryIsToldOnce() {
        Retry retry = registries
                .retries()
                .retry(
                        NAME,
                        RetryConfig.custom()
                                .maxAttempts(2)
                                .waitDuration(Duration.ZERO)
                                .build());
        breaker.transitionToOpenState();

        assertThatThrownBy(() -> retry.executeSupplier(breaker.decorateSupplier(() -> "ok")))
                .isInstanceOf(CallNotPermittedException.class);

        assertThat(events)
                .extracting(CallEvent::rejection)
                .containsExactly(Optional.of(Rejection.OPEN), Optional.of(Rejection.OPEN));
        assertThat(events).extracting(CallEvent::policyVersion).containsOnly(0L);
    }

    @Test
    void aDrillAndTheRejectionAfterItNameThePushedPolicy() {
        push(policy -> policy.breaker(BreakerPolicy.builder().minimumCalls(1).build()));
        controls.injectFailure(NAME, 100);

        assertThatThrownBy(() -> breaker.executeSupplier(() -> "ok"));
        assertThatThrownBy(() -> breaker.executeSupplier(() -> "ok"));

        assertThat(events)
                .extracting(CallEvent::kind, CallEvent::policy, CallEvent::policyVersion)
                .containsExactly(
                        tuple(CallEvent.Kind.INJECTED_FAILURE, Optional.of(NAME), 1L),
                        tuple(CallEvent.Kind.REJECTION, Optional.of(NAME), 1L));
    }
}
