package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.InjectedFailureException;
import dev.fusebox.Statistics;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.github.resilience4j.timelimiter.TimeLimiterConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DrillsTest extends JoinedFixture {
    private final AtomicInteger made = new AtomicInteger();
    private final CircuitBreaker breaker = registries
            .circuitBreakers()
            .circuitBreaker(
                    NAME,
                    CircuitBreakerConfig.custom()
                            .slidingWindowSize(2)
                            .minimumNumberOfCalls(2)
                            .recordExceptions(IOException.class)
                            .slowCallDurationThreshold(Duration.ofMillis(20))
                            .build());

    @Test
    void failuresOpenTheServicesOwnBreakerWithNoCallMade() {
        controls.injectFailure(NAME, 100);

        assertThatThrownBy(() -> breaker.executeSupplier(made::incrementAndGet))
                .isInstanceOf(InjectedFailureException.class);
        assertThat(breaker.tryAcquirePermission()).isFalse();

        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
        assertThat(made).hasValue(0);
        assertThat(statistics())
                .extracting(Statistics::failures, Statistics::drillAttempts)
                .containsExactly(2L, 2L);
    }

    @Test
    void aDelayMakesCallsSlowForTheBreaker() {
        controls.injectDelay(NAME, Duration.ofMillis(30), 100);

        breaker.executeSupplier(made::incrementAndGet);

        assertThat(breaker.getMetrics().getNumberOfSlowSuccessfulCalls()).isOne();
    }

    @Test
    void aDelayPastATimeLimiterTimesOutOnceWithNoCallMade() throws Exception {
        TimeLimiter limiter = registries
                .timeLimiters()
                .timeLimiter(
                        NAME,
                        TimeLimiterConfig.custom()
                                .timeoutDuration(Duration.ofMillis(30))
                                .build());
        Callable<Integer> call = breaker.decorateCallable(
                limiter.decorateFutureSupplier(() -> CompletableFuture.completedFuture(made.incrementAndGet())));
        call.call();
        controls.injectDelay(NAME, Duration.ofMinutes(5), 100);

        assertThatThrownBy(call::call).isInstanceOf(TimeoutException.class);

        assertThat(made).hasValue(1);
        assertThat(statistics().drillAttempts()).isOne();
    }
}
