package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadConfig;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RequestNotPermitted;
import io.github.resilience4j.reactor.retry.RetryOperator;
import io.github.resilience4j.reactor.timelimiter.TimeLimiterOperator;
import io.github.resilience4j.retry.MaxRetriesExceededException;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.github.resilience4j.timelimiter.TimeLimiterConfig;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class PushedSectionsTest extends JoinedFixture {
    private final AtomicInteger attempts = new AtomicInteger();

    @Test
    void aRetryTakesThePushedAttemptsAndBudgetAndKeepsItsPredicatesAndCounts() {
        Retry retry = registries
                .retries()
                .retry(
                        NAME,
                        RetryConfig.custom()
                                .maxAttempts(2)
                                .waitDuration(Duration.ZERO)
                                .ignoreExceptions(IllegalArgumentException.class)
                                .build());
        List<String> events = new ArrayList<>();
        assertThat(attemptsOf(retry, JoinedFixture::fail)).isEqualTo(2);
        retry.getEventPublisher()
                .onEvent(event -> events.add(event.getEventType().name()));

        push(policy -> policy.retry(RetryPolicy.builder()
                .maxAttempts(4)
                .baseDelay(Duration.ZERO)
                .budgetPercent(0)
                .budgetMinimum(4)
                .build()));

        assertThat(attemptsOf(retry, JoinedFixture::fail)).isEqualTo(4);
        assertThat(attemptsOf(retry, () -> "" + Integer.parseInt("ignored"))).isEqualTo(1);
        assertThat(attemptsOf(retry, JoinedFixture::fail))
                .as("what is left of the budget")
                .isEqualTo(2);
        assertThat(events).containsExactly("RETRY", "RETRY", "RETRY", "ERROR", "IGNORED_ERROR", "RETRY", "ERROR");
        assertThat(retry.getMetrics().getNumberOfFailedCallsWithRetryAttempt()).isEqualTo(3);
    }

    @Test
    void aBanOnRetriesHoldsForExceptionsAndResultsWhetherBlockingOrReactive() {
        Retry retry = registries
                .retries()
                .retry(
                        NAME,
                        RetryConfig.custom()
                                .waitDuration(Duration.ZERO)
                                .retryOnResult("bad"::equals)
                                .failAfterMaxAttempts(true)
                                .build());
        controls.noRetries("*");

        assertThat(attemptsOf(retry, JoinedFixture::fail)).isEqualTo(1);
        assertThatThrownBy(() -> retry.executeSupplier(() -> "bad")).isInstanceOf(MaxRetriesExceededException.class);
        attempts.set(0);
        Mono<Integer> failing = Mono.fromSupplier(attempts::incrementAndGet).map(attempt -> fail().length());
        assertThatThrownBy(failing.transformDeferred(RetryOperator.of(retry))::block)
                .isInstanceOf(UncheckedIOException.class);
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aBulkheadCountsTheCallsThatRunAgainstANewLimit() throws Exception {
        Bulkhead bulkhead = registries
                .bulkheads()
                .bulkhead(NAME, BulkheadConfig.custom().maxConcurrentCalls(3).build());
        bulkhead.acquirePermission();
        bulkhead.acquirePermission();

        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        bulkhead.onComplete();
        assertThatThrownBy(bulkhead::acquirePermission).isInstanceOf(BulkheadFullException.class);

        push(policy -> policy.bulkhead(
                BulkheadPolicy.builder(1).maxWait(Duration.ofMinutes(1)).build()));
        CompletableFuture<Boolean> admitted = new CompletableFuture<>();
        Thread waiter = new Thread(() -> admitted.complete(bulkhead.tryAcquirePermission()));
        waiter.start();
        await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);
        assertThat(bulkhead.tryAcquirePermission())
                .as("the queue has one place")
                .isFalse();
        bulkhead.onComplete();
        assertThat(admitted.get(1, TimeUnit.MINUTES)).isTrue();

        push(policy -> policy.bulkhead(BulkheadPolicy.builder(5).build()));
        assertThat(Stream.generate(bulkhead::tryAcquirePermission).limit(5))
                .containsExactly(true, true, true, true, false);
        withdraw();
        for (int call = 0; call < 5; call++) {
            bulkhead.onComplete();
        }
        assertThat(bulkhead.getMetrics().getAvailableConcurrentCalls()).isEqualTo(3);
    }

    @Test
    void aThreadPoolGrowsAndShrinksAndKeepsItsCalls() throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        Callable<Boolean> held = () -> attempts.incrementAndGet() > 0 && go.await(1, TimeUnit.MINUTES);
        try (ThreadPoolBulkhead pool = registries
                .threadPoolBulkheads()
                .bulkhead(
                        NAME,
                        ThreadPoolBulkheadConfig.custom()
                                .coreThreadPoolSize(1)
                                .maxThreadPoolSize(1)
                                .queueCapacity(0)
                                .build())) {
            CompletionStage<Boolean> first = pool.submit(held);
            assertThatThrownBy(() -> pool.submit(held)).isInstanceOf(BulkheadFullException.class);

            push(policy -> policy.bulkhead(BulkheadPolicy.builder(3).build()));
            List<CompletionStage<Boolean>> all = List.of(first, pool.submit(held), pool.submit(held));
            await().until(() -> attempts.get() == 3);
            assertThatThrownBy(() -> pool.submit(held)).isInstanceOf(BulkheadFullException.class);
            assertThat(pool.getMetrics().getMaximumThreadPoolSize()).isEqualTo(3);

            push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
            go.countDown();
            assertThat(all).allMatch(stage -> stage.toCompletableFuture().join());
            assertThat(pool.submit(held).toCompletableFuture().join()).isTrue();
            assertThat(statistics().successes()).isEqualTo(4);
        }
    }

    @Test
    void aRateLimiterCountsTheTurnsThatWereTakenAgainstANewLimit() {
        RateLimiter limiter = registries
                .rateLimiters()
                .rateLimiter(
                        NAME,
                        RateLimiterConfig.custom()
                                .limitForPeriod(4)
                                .limitRefreshPeriod(Duration.ofHours(1))
                                .timeoutDuration(Duration.ZERO)
                                .build());
        assertThat(limiter.acquirePermission(3)).isTrue();

        push(policy -> policy.rateLimit(
                RateLimitPolicy.builder(6).per(Duration.ofHours(1)).build()));

        assertThat(limiter.getMetrics().getAvailablePermissions()).isEqualTo(3);
        assertThat(limiter.acquirePermission(4)).isFalse();
        assertThat(limiter.acquirePermission(2)).isTrue();
        assertThat(limiter.reservePermission()).isZero();
        assertThatThrownBy(() -> limiter.executeSupplier(() -> "")).isInstanceOf(RequestNotPermitted.class);

        push(policy -> policy.rateLimit(RateLimitPolicy.builder(6)
                .per(Duration.ofHours(1))
                .maxWait(Duration.ofHours(2))
                .build()));
        assertThat(Duration.ofNanos(limiter.reservePermission()))
                .isBetween(Duration.ofMinutes(55), Duration.ofMinutes(61));

        push(policy -> policy.rateLimit(RateLimitPolicy.builder(1)
                .per(Duration.ofMillis(20))
                .maxWait(Duration.ofMinutes(1))
                .build()));
        assertThat(Stream.generate(limiter::acquirePermission).limit(3)).containsOnly(true);
    }

    @Test
    void aTimeLimitChangesForADecoratorThatWasMadeEarlier() throws Exception {
        TimeLimiter limiter = registries
                .timeLimiters()
                .timeLimiter(
                        NAME,
                        TimeLimiterConfig.custom()
                                .timeoutDuration(Duration.ofHours(1))
                                .build());
        Callable<String> hanging = limiter.decorateFutureSupplier(CompletableFuture<String>::new);
        limiter.getEventPublisher().onTimeout(event -> attempts.incrementAndGet());

        push(policy -> policy.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofMillis(5)).build()));

        assertThatThrownBy(hanging::call).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(Mono.never().transformDeferred(TimeLimiterOperator.of(limiter))::block)
                .hasCauseInstanceOf(TimeoutException.class);
        assertThat(attempts).hasValue(2);
        assertThat(statistics().timeouts()).isEqualTo(2);
    }

    @Test
    void aForceOpenAlsoStopsCallsThatPassNoBreaker() {
        Retry retry = registries.retries().retry(NAME);
        Bulkhead bulkhead = registries.bulkheads().bulkhead("stock");
        retry.executeSupplier(() -> bulkhead.executeSupplier(() -> ""));

        controls.forceOpen("*");

        assertThatThrownBy(() -> retry.executeSupplier(() -> "")).isInstanceOf(CircuitOpenException.class);
        assertThatThrownBy(() -> bulkhead.executeSupplier(() -> "")).isInstanceOf(BulkheadFullException.class);
    }

    @Test
    void aRaisedLimitLetsInAllThatWait() {
        Bulkhead bulkhead = registries.bulkheads().bulkhead(NAME);
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1)
                .maxWait(Duration.ofMinutes(1))
                .maxQueue(3)
                .build()));
        bulkhead.acquirePermission();
        List<Thread> waiters = Stream.generate(() -> new Thread(bulkhead::acquirePermission))
                .limit(3)
                .toList();
        waiters.forEach(Thread::start);
        await().until(() -> waiters.stream().allMatch(waiter -> waiter.getState() == Thread.State.TIMED_WAITING));

        push(policy -> policy.bulkhead(BulkheadPolicy.builder(9).build()));
        bulkhead.acquirePermission();

        await().until(() -> bulkhead.getMetrics().getAvailableConcurrentCalls() == 4);
    }

    @Test
    void aFullThreadPoolStillAsksTheServicesHandler() throws Exception {
        CompletableFuture<String> held = new CompletableFuture<>();
        ThreadPoolBulkheadConfig config = ThreadPoolBulkheadConfig.custom()
                .rejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy())
                .build();
        try (ThreadPoolBulkhead pool = registries.threadPoolBulkheads().bulkhead(NAME, config)) {
            push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
            CompletionStage<String> first = pool.executeSupplier(held::join);

            assertThat(pool.executeSupplier(Thread::currentThread)).isCompletedWithValue(Thread.currentThread());
            held.complete("done");
            assertThat(first.toCompletableFuture().join()).isEqualTo("done");
        }
    }

    private int attemptsOf(Retry retry, Supplier<String> call) {
        attempts.set(0);
        assertThatThrownBy(() -> retry.executeSupplier(() -> attempts.incrementAndGet() + call.get()));
        return attempts.get();
    }
}
