package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.client.circuitbreaker.CircuitBreaker;
import org.springframework.cloud.client.circuitbreaker.NoFallbackAvailableException;

/**
 * A guard that keeps the promises of Spring Cloud's circuit breaker: the fallback gets whatever is thrown, and a call that
 * hangs frees its caller. It is isolated because an interrupt does not end a read by Feign's default client.
 */
final class CloudBreaker implements CircuitBreaker {
    /** What Spring Cloud's Resilience4j breakers allow by default. */
    private static final Duration TIME_LIMIT = Duration.ofSeconds(1);

    private final Guard guard;

    CloudBreaker(Guard guard) {
        this.guard = guard.isolated();
    }

    /** The guard behind a breaker of either kind, before the application's views. */
    static Guard guard(Fusebox fusebox, String id) {
        return StatusExceptions.judgedBy(AdapterGuard.of(fusebox.guard(id)).withDefaultTimeout(TIME_LIMIT));
    }

    static NoFallbackAvailableException noFallback(Throwable thrown) {
        return new NoFallbackAvailableException("No fallback available.", thrown);
    }

    /** Not by way of a fallback that throws, which the guard would count as a rescue. */
    @Override
    public <T> T run(Supplier<T> work) {
        try {
            return call(work, null);
        } catch (Throwable thrown) {
            throw noFallback(thrown);
        }
    }

    @Override
    public <T> T run(Supplier<T> work, Function<Throwable, T> fallback) {
        AtomicBoolean fellBack = new AtomicBoolean();
        try {
            return call(work, cause -> {
                fellBack.set(true);
                CallerTransaction.beforeFallback(cause);
                return fallback.apply(cause);
            });
        } catch (Throwable thrown) {
            if (fellBack.get()) {
                throw thrown;
            }
            CallerTransaction.beforeFallback(thrown);
            return fallback.apply(thrown);
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The work and the fallback both give a T.
    private <T> T call(Supplier<T> work, @Nullable Function<Exception, T> fallback) {
        if (CallerTransaction.isOpen()) {
            return (T) CallerTransaction.call(guard, work::get, false, fallback);
        }
        return fallback == null ? guard.call(work::get) : guard.call(work::get, fallback);
    }
}
