package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.Registry;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.timelimiter.TimeLimiterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Resilience4j registries whose decorators report to an agent, and take the numbers that its policies give for their names. With no
 * such policy, they behave as they always have. Make one for each agent. Thread-safe.
 *
 * <pre>{@code
 * FuseboxRegistries registries = FuseboxRegistries.of(fusebox);
 * CircuitBreaker payments = registries.circuitBreakers().circuitBreaker("payments", config);
 * }</pre>
 */
public final class FuseboxRegistries {
    private final Map<Class<?>, Object> withDefaults = new ConcurrentHashMap<>();
    private final Decorators decorators;

    private FuseboxRegistries(Fusebox fusebox) {
        decorators = new Decorators(fusebox);
    }

    /**
     * Gives the registries of this agent.
     *
     * @throws IllegalStateException if this release of Resilience4j is not supported
     */
    public static FuseboxRegistries of(Fusebox fusebox) {
        SupportedVersions.check();
        return new FuseboxRegistries(fusebox);
    }

    /**
     * For a registry of your own, with its configurations, tags and listeners. Use the result in its place, as a value of its
     * interface, such as {@link CircuitBreakerRegistry}. Fetch decorators from the result, and bind meters to it.
     */
    public <R extends Registry<?, ?>> R join(R registry) {
        return JoinedRegistry.of(registry, decorators);
    }

    /** Like the five that follow, this has Resilience4j's default configuration, and is the same object each time. */
    public CircuitBreakerRegistry circuitBreakers() {
        return kept(CircuitBreakerRegistry.class, CircuitBreakerRegistry::ofDefaults);
    }

    public RetryRegistry retries() {
        return kept(RetryRegistry.class, RetryRegistry::ofDefaults);
    }

    public BulkheadRegistry bulkheads() {
        return kept(BulkheadRegistry.class, BulkheadRegistry::ofDefaults);
    }

    public ThreadPoolBulkheadRegistry threadPoolBulkheads() {
        return kept(ThreadPoolBulkheadRegistry.class, ThreadPoolBulkheadRegistry::ofDefaults);
    }

    public RateLimiterRegistry rateLimiters() {
        return kept(RateLimiterRegistry.class, RateLimiterRegistry::ofDefaults);
    }

    public TimeLimiterRegistry timeLimiters() {
        return kept(TimeLimiterRegistry.class, TimeLimiterRegistry::ofDefaults);
    }

    private <R extends Registry<?, ?>> R kept(Class<R> type, Supplier<R> stock) {
        return type.cast(withDefaults.computeIfAbsent(type, absent -> join(stock.get())));
    }
}
