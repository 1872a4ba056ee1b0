package dev.fusebox.spring;

import dev.fusebox.spi.AdapterGuard;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.client.circuitbreaker.ReactiveCircuitBreaker;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** As {@link CloudBreaker}. The guard's own fallback only counts a rescue, since the real one must get every error. */
record ReactiveCloudBreaker(AdapterGuard guard) implements ReactiveCircuitBreaker {
    @Override
    public <T> Mono<T> run(Mono<T> work) {
        return run(work, null).onErrorMap(CloudBreaker::noFallback);
    }

    @Override
    public <T> Flux<T> run(Flux<T> work) {
        return run(work, null).onErrorMap(CloudBreaker::noFallback);
    }

    @Override
    public <T> Mono<T> run(Mono<T> work, @Nullable Function<Throwable, Mono<T>> fallback) {
        Mono<T> guarded = Mono.defer(
                () -> ReactiveCalls.mono(guard.forAsyncCall(), attempt -> work, fallback == null ? null : Mono::error));
        return fallback == null ? guarded : guarded.onErrorResume(fallback);
    }

    @Override
    public <T> Flux<T> run(Flux<T> work, @Nullable Function<Throwable, Flux<T>> fallback) {
        Flux<T> guarded = Flux.defer(
                () -> GuardedFlux.of(guard.forAsyncCall(), () -> work, fallback == null ? null : Flux::error));
        return fallback == null ? guarded : guarded.onErrorResume(fallback);
    }
}
