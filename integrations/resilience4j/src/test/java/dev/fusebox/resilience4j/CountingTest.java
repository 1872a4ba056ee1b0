package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Statistics;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.reactor.bulkhead.operator.BulkheadOperator;
import io.github.resilience4j.reactor.circuitbreaker.operator.CircuitBreakerOperator;
import io.github.resilience4j.reactor.ratelimiter.operator.RateLimiterOperator;
import io.github.resilience4j.reactor.retry.RetryOperator;
import io.github.resilience4j.reactor.timelimiter.TimeLimiterOperator;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class CountingTest extends JoinedFixture {
    private final AtomicInteger attempts = new AtomicInteger();
    private final CircuitBreaker breaker = registries.circuitBreakers().circuitBreaker(NAME);
    private final Retry retry = registries
            .retries()
            .retry(NAME, RetryConfig.custom().waitDuration(Duration.ZERO).build());
    private final Bulkhead bulkhead = registries
            .bulkheads()
            .bulkhead(NAME, BulkheadConfig.custom().maxConcurrentCalls(1).build());
    private final RateLimiter limiter = registries.rateLimiters().rateLimiter(NAME);
    private final TimeLimiter timeLimiter = registries.timeLimiters().timeLimiter(NAME);

    @Test
    void fiveDecoratorsAroundACallThatARetryRescuesMakeOneSuccess() throws Exception {
        Callable<String> limited =
                timeLimiter.decorateFutureSupplier(() -> CompletableFuture.supplyAsync(bulkhead(this::failTwice)));
        retry.executeCallable(breaker.decorateCallable(RateLimiter.decorateCallable(limiter, limited)));

        assertCounts(1, 0, 3, 2);
    }

    @Test
    void soTheyDoAsReactorsOperators() {
        Mono.fromSupplier(this::failTwice)
                .transformDeferred(BulkheadOperator.of(registries.bulkheads().bulkhead(NAME + "2")))
                .transformDeferred(TimeLimiterOperator.of(timeLimiter))
                .transformDeferred(RateLimiterOperator.of(limiter))
                .transformDeferred(CircuitBreakerOperator.of(breaker))
                .transformDeferred(RetryOperator.of(retry))
                .block();

        assertCounts(1, 0, 3, 2);
    }

    @Test
    void andWithTheRetryInsideTheBreaker() {
        breaker.executeSupplier(Retry.decorateSupplier(retry, this::failTwice));

        assertCounts(1, 0, 3, 2);
    }

    @Test
    void andWithNoBreaker() {
        retry.executeSupplier(bulkhead(this::failTwice));
        assertThatThrownBy(() -> retry.executeSupplier(JoinedFixture::fail));

        assertCounts(1, 1, 6, 4);
    }

    @Test
    void aCallThatIsRejectedAtEachAttemptIsOneRejection() {
        Supplier<String> call = Retry.decorateSupplier(retry, breaker.decorateSupplier(bulkhead(() -> "")));
        bulkhead.acquirePermission();
        assertThatThrownBy(call::get);
        breaker.transitionToOpenState();
        assertThatThrownBy(call::get);

        assertThat(statistics().rejections(Statistics.Rejection.BULKHEAD)).isEqualTo(1);
        assertThat(statistics().rejections(Statistics.Rejection.OPEN)).isEqualTo(1);
        assertCounts(0, 0, 0, 0);
    }

    @Test
    void callsWithAndWithoutTheRetryAreEachCountedOnce() {
        assertThatThrownBy(() -> breaker.executeSupplier(JoinedFixture::fail));
        assertThatThrownBy(() -> retry.executeSupplier(breaker.decorateSupplier(JoinedFixture::fail)));

        assertCounts(0, 2, 4, 2);
    }

    @Test
    void aRetryThatRunsOutOnABadResultHasFailed() {
        registries
                .retries()
                .replace(
                        NAME,
                        Retry.of(
                                NAME,
                                RetryConfig.custom()
                                        .waitDuration(Duration.ZERO)
                                        .retryOnResult("bad"::equals)
                                        .build()));

        assertThat(registries.retries().retry(NAME).executeSupplier(() -> "bad"))
                .isEqualTo("bad");

        assertCounts(0, 1, 3, 2);
    }

    private Supplier<String> bulkhead(Supplier<String> call) {
        return Bulkhead.decorateSupplier(bulkhead, call);
    }

    private String failTwice() {
        return attempts.incrementAndGet() < 3 ? fail() : "rescued";
    }

    private void assertCounts(long successes, long failures, long attemptsMade, long retries) {
        Statistics counted = statistics();
        assertThat(List.of(
                        counted.successes(),
                        counted.failures(),
                        counted.ignored(),
                        counted.attempts(),
                        counted.retries()))
                .containsExactly(successes, failures, 0L, attemptsMade, retries);
    }
}
