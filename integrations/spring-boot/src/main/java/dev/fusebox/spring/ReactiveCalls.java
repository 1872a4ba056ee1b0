package dev.fusebox.spring;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import io.micrometer.observation.Observation;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Guards a {@link Mono}. Each subscription is a call, and a timeout or the subscriber really cancels its work. An attempt is
 * noted in Reactor's context, so a guarded call inside it knows that it is nested on whatever thread it starts.
 */
final class ReactiveCalls {
    /** ObservationThreadLocalAccessor.KEY, whose class needs a library that is optional. */
    private static final String OBSERVATION = "micrometer.observation";

    /** What a fallback gave, on its way out of the guard. */
    private record Substitute(Mono<?> mono) {}

    private ReactiveCalls() {}

    static <T> Mono<T> mono(Guard guard, Mono<T> source, @Nullable Function<Exception, Mono<T>> fallback) {
        return mono(AdapterGuard.of(guard), attempt -> source, fallback);
    }

    @SuppressWarnings("unchecked") // The source and the fallback both give a T.
    static <T> Mono<T> mono(
            AdapterGuard guard,
            Function<AttemptContext, Mono<T>> source,
            @Nullable Function<Exception, Mono<T>> fallback) {
        return Mono.deferContextual(context -> {
                    Supplier<CompletableFuture<Object>> call = () -> guard.runAsync(
                            attempt -> (CompletableFuture<Object>) source.apply(attempt)
                                    .contextWrite(inside(attempt, context))
                                    .toFuture(),
                            fallback == null ? null : cause -> new Substitute(fallback.apply(cause)));
                    return Mono.fromFuture(nestedIn(context, call));
                })
                .flatMap(result ->
                        result instanceof Substitute substitute ? (Mono<T>) substitute.mono() : Mono.just((T) result));
    }

    /** The context for an attempt's work. */
    static ContextView inside(AttemptContext attempt, ContextView context) {
        return Context.of(context).put(AttemptContext.class, attempt);
    }

    /** Starts a call within the attempt and the observation that its subscriber is part of, if any. */
    static <T> T nestedIn(ContextView context, Supplier<T> call) {
        AttemptContext outer = context.getOrDefault(AttemptContext.class, null);
        try (Observation.Scope scope = observationIn(context)) {
            return outer == null ? call.get() : outer.callInside(call);
        }
    }

    /**
     * By default Reactor keeps the subscriber's span only in its context, where no tracer looks for the current one. An observation that
     * is current already is left alone, since a span that was started inside it may be the caller's.
     */
    private static Observation.Scope observationIn(ContextView context) {
        Observation observation = context.getOrDefault(OBSERVATION, null);
        return observation == null
                        || observation.equals(
                                observation.getObservationRegistry().getCurrentObservation())
                ? Observation.Scope.NOOP
                : observation.openScope();
    }
}
