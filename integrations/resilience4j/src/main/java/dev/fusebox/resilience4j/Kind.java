package dev.fusebox.resilience4j;

import io.github.resilience4j.core.Registry;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of decorator, with the one that knows most about a call first. Their classes are looked up by name, since an application
 * may have only some.
 */
enum Kind {
    CIRCUIT_BREAKER("circuitbreaker.CircuitBreaker"),
    RETRY("retry.Retry"),
    TIME_LIMITER("timelimiter.TimeLimiter"),
    THREAD_POOL("bulkhead.ThreadPoolBulkhead"),
    BULKHEAD("bulkhead.Bulkhead"),
    RATE_LIMITER("ratelimiter.RateLimiter");

    private final @Nullable Class<?> type;

    Kind(String name) {
        type = load("io.github.resilience4j." + name);
    }

    static Optional<Kind> of(Object decorator) {
        return Stream.of(values())
                .filter(kind -> kind.type != null && kind.type.isInstance(decorator))
                .findFirst();
    }

    private static @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, false, Registry.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
