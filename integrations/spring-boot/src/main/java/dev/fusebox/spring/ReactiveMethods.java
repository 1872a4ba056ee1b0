package dev.fusebox.spring;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.GuardedMethod;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Guards methods that return Reactor's types. No signature names those types, since the application may lack them. */
final class ReactiveMethods {
    private ReactiveMethods() {}

    static Object mono(
            Guard guard, GuardedMethod.Invocation method, @Nullable Function<Exception, @Nullable Object> fallback) {
        return Mono.defer(() -> ReactiveCalls.mono(
                AdapterGuard.of(guard).forAsyncCall(),
                attempt -> asMono(GuardedMethod.unchecked(method)),
                fallback == null ? null : cause -> asMono(fallback.apply(cause))));
    }

    static Object flux(
            Guard guard,
            boolean isolated,
            GuardedMethod.Invocation method,
            @Nullable Function<Exception, @Nullable Object> fallback) {
        return Flux.defer(() -> {
            // An isolated stream may block for as long as it lasts, and its attempt must be free to end before that.
            boolean elsewhere = isolated && !CallerTransaction.isOpen();
            return GuardedFlux.of(
                    AdapterGuard.of(guard).forAsyncCall(),
                    () -> {
                        Flux<Object> source = asFlux(GuardedMethod.unchecked(method));
                        return elsewhere ? source.subscribeOn(Schedulers.boundedElastic(), false) : source;
                    },
                    fallback == null ? null : cause -> asFlux(fallback.apply(cause)));
        });
    }

    static Object resumeMono(@Nullable Object cached, Function<Exception, @Nullable Object> fallback) {
        return asMono(cached).onErrorResume(FallbackDue.class, due -> asMono(fallback.apply(due.failure())));
    }

    static Object resumeFlux(@Nullable Object cached, Function<Exception, @Nullable Object> fallback) {
        return asFlux(cached).onErrorResume(FallbackDue.class, due -> asFlux(fallback.apply(due.failure())));
    }

    @SuppressWarnings("unchecked")
    private static Mono<Object> asMono(@Nullable Object returned) {
        return (Mono<Object>) Objects.requireNonNull(returned, "The method returned null in place of a Mono");
    }

    @SuppressWarnings("unchecked")
    private static Flux<Object> asFlux(@Nullable Object returned) {
        return (Flux<Object>) Objects.requireNonNull(returned, "The method returned null in place of a Flux");
    }
}
