package dev.fusebox.spring;

import dev.fusebox.Guard;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.cloud.client.circuitbreaker.CircuitBreaker;
import org.springframework.cloud.client.circuitbreaker.CircuitBreakerFactory;

/** For Feign clients whose requests are guarded. Its breakers count nothing and have no time limit, and only run the fallback. */
final class FallbackOnlyBreakerFactory extends CircuitBreakerFactory<Function<Guard, Guard>, GuardViews> {
    @Override
    public CircuitBreaker create(String id) {
        return new CircuitBreaker() {
            @Override
            public <T> T run(Supplier<T> work, Function<Throwable, T> fallback) {
                try {
                    return work.get();
                } catch (RuntimeException thrown) {
                    return fallback.apply(thrown);
                }
            }
        };
    }

    @Override
    public void configureDefault(Function<String, Function<Guard, Guard>> views) {
        throw new UnsupportedOperationException("These breakers have no configuration");
    }

    @Override
    protected GuardViews configBuilder(String id) {
        return new GuardViews();
    }
}
