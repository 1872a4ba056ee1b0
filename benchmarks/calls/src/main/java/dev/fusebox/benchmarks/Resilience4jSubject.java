package dev.fusebox.benchmarks;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowType;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.decorators.Decorators;
import io.github.resilience4j.micrometer.tagged.TaggedBulkheadMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedCircuitBreakerMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedRateLimiterMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedRetryMetrics;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Resilience4j at its best: decorated once, and with no stack traces on its rejections. */
final class Resilience4jSubject implements Subject {
    static final RetryConfig RETRY = RetryConfig.custom()
            .maxAttempts(Scenario.ATTEMPTS)
            .ignoreExceptions(CallNotPermittedException.class, Work.Broken.class)
            .build();
    static final BulkheadConfig BULKHEAD =
            BulkheadConfig.custom().maxConcurrentCalls(Scenario.CONCURRENCY).build();
    private static final RateLimiterConfig RATE_LIMIT = RateLimiterConfig.custom()
            .limitForPeriod(Scenario.CALLS_A_SECOND)
            .limitRefreshPeriod(Duration.ofSeconds(1))
            .timeoutDuration(Duration.ZERO)
            .build();

    private final RateLimiterRegistry limiters = RateLimiterRegistry.of(RATE_LIMIT);
    private final RetryRegistry retries = RetryRegistry.of(RETRY);
    private final BulkheadRegistry bulkheads = BulkheadRegistry.of(BULKHEAD);
    private final CircuitBreakerRegistry breakers;
    private final Scenario scenario;
    private final String name;
    private final Work work;
    private final Supplier<Object> decorated;
    private final Supplier<CompletionStage<Object>> decoratedAsync;

    Resilience4jSubject(Scenario scenario, Work work) {
        this.scenario = scenario;
        this.work = work;
        name = scenario.endpoint();
        breakers = CircuitBreakerRegistry.of(breaker(scenario));
        decorated = decorate();
        decoratedAsync = Decorators.ofCompletionStage(work::later)
                .withBulkhead(bulkheads.bulkhead(name))
                .withCircuitBreaker(breakers.circuitBreaker(name))
                .withRetry(retries.retry(name), Executors.newSingleThreadScheduledExecutor())
                .decorate();
        if (scenario == Scenario.REJECTION) {
            breakers.circuitBreaker(name).transitionToOpenState();
        }
    }

    static CircuitBreakerConfig breaker(Scenario scenario) {
        boolean timed = scenario.hasTimeWindow();
        return CircuitBreakerConfig.custom()
                .slidingWindowType(timed ? SlidingWindowType.TIME_BASED : SlidingWindowType.COUNT_BASED)
                .slidingWindowSize(timed ? Scenario.WINDOW_SECONDS : Scenario.WINDOW_CALLS)
                .waitDurationInOpenState(Duration.ofHours(1))
                .writableStackTraceEnabled(false)
                .build();
    }

    Subject metered() {
        MeterRegistry meters = new SimpleMeterRegistry();
        TaggedRetryMetrics.ofRetryRegistry(retries).bindTo(meters);
        TaggedCircuitBreakerMetrics.ofCircuitBreakerRegistry(breakers).bindTo(meters);
        TaggedBulkheadMetrics.ofBulkheadRegistry(bulkheads).bindTo(meters);
        TaggedRateLimiterMetrics.ofRateLimiterRegistry(limiters).bindTo(meters);
        return this;
    }

    @Override
    public Object call() {
        try {
            if (scenario.isAsync()) {
                return work.await(decoratedAsync.get());
            }
            return scenario == Scenario.LOOKUP ? decorate().get() : decorated.get();
        } catch (CallNotPermittedException | Work.Broken expected) {
            return expected;
        }
    }

    @Override
    public void finish() {
        long rejected = breakers.circuitBreaker(name).getMetrics().getNumberOfNotPermittedCalls();
        if ((rejected > 0) != (scenario == Scenario.REJECTION)) {
            throw new IllegalStateException("The calls did not go as intended: " + rejected + " were rejected");
        }
    }

    private Supplier<Object> decorate() {
        if (scenario.isBareLimiter()) {
            RateLimiter limiter = limiters.rateLimiter(name);
            return () -> Subject.granted(limiter.acquirePermission());
        }
        if (scenario.hasOnlyRateLimit()) {
            return RateLimiter.decorateSupplier(limiters.rateLimiter(name), work);
        }
        Supplier<Object> limited = Bulkhead.decorateSupplier(bulkheads.bulkhead(name), work);
        if (scenario.hasRateLimit()) {
            limited = RateLimiter.decorateSupplier(limiters.rateLimiter(name), limited);
        }
        Supplier<Object> judged = CircuitBreaker.decorateSupplier(breakers.circuitBreaker(name), limited);
        return Retry.decorateSupplier(retries.retry(name), judged);
    }
}
