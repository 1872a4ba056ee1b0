package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import java.util.function.Function;
import org.springframework.cloud.client.circuitbreaker.CircuitBreaker;
import org.springframework.cloud.client.circuitbreaker.CircuitBreakerFactory;

/**
 * Each id is an endpoint. A fallback gets every exception, and with no timeout from a policy an attempt may take one second.
 * Calls are retried only if {@link GuardViews} make them idempotent. Thread-safe.
 */
public final class FuseboxCircuitBreakerFactory extends CircuitBreakerFactory<Function<Guard, Guard>, GuardViews> {
    private final Fusebox fusebox;
    private volatile Function<String, Function<Guard, Guard>> byDefault = id -> Function.identity();

    public FuseboxCircuitBreakerFactory(Fusebox fusebox) {
        this.fusebox = fusebox;
    }

    @Override
    public CircuitBreaker create(String id) {
        Guard guard = getConfigurations().getOrDefault(id, byDefault.apply(id)).apply(CloudBreaker.guard(fusebox, id));
        return new CloudBreaker(guard);
    }

    @Override
    public void configureDefault(Function<String, Function<Guard, Guard>> views) {
        byDefault = views;
    }

    @Override
    protected GuardViews configBuilder(String id) {
        return new GuardViews();
    }
}
