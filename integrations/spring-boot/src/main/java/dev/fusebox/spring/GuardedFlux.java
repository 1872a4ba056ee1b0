package dev.fusebox.spring;

import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import reactor.util.concurrent.Queues;
import reactor.util.context.ContextView;

/**
 * One subscription to a guarded {@link Flux}. The call ends with the first element, and the rest flows unguarded.
 *
 * <p>The subscriber gets a series of parts: each attempt, and then the fallback. Only one part can have elements. The first
 * part is subscribed to only after the guard has started the call, so that a source which emits on the subscribing thread
 * does not keep the guard from seeing its first element.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
final class GuardedFlux<T> {
    /** A part may be added while another thread still drains the one before. */
    private final Sinks.Many<Flux<T>> parts = Sinks.unsafe()
            .many()
            .unicast()
            .onBackpressureBuffer(Queues.<Flux<T>>unboundedMultiproducer().get());

    private final AdapterGuard guard;
    private final Supplier<Flux<T>> source;
    private final @Nullable Function<Exception, Flux<T>> fallback;
    private final ContextView context;

    private volatile @Nullable FirstResponse latest;

    private GuardedFlux(
            AdapterGuard guard,
            Supplier<Flux<T>> source,
            @Nullable Function<Exception, Flux<T>> fallback,
            ContextView context) {
        this.guard = guard;
        this.source = source;
        this.fallback = fallback;
        this.context = context;
    }

    /** The call starts when an element is first asked for, so a subscriber that dawdles is not held against the dependency. */
    static <T> Flux<T> of(
            AdapterGuard guard, Supplier<Flux<T>> source, @Nullable Function<Exception, Flux<T>> fallback) {
        return Flux.deferContextual(context -> {
            Sinks.Empty<Void> asked = Sinks.empty();
            return Flux.defer(new GuardedFlux<>(guard, source, fallback, context)::start)
                    .delaySubscription(asked.asMono())
                    .doOnRequest(count -> asked.tryEmitEmpty());
        });
    }

    private Flux<T> start() {
        CompletableFuture<Boolean> call = ReactiveCalls.nestedIn(
                context, () -> guard.runAsync(this::attempt, fallback == null ? null : this::fallBack));
        call.whenComplete((done, thrown) -> {
            if (thrown != null && !isFlowing()) {
                parts.tryEmitNext(Flux.error(thrown));
            }
            parts.tryEmitComplete();
        });
        // With no prefetch, a part would be subscribed to before the demand for it was known.
        return parts.asFlux().concatMap(Function.identity(), 1).doOnCancel(() -> call.cancel(true));
    }

    private CompletableFuture<Boolean> attempt(AttemptContext attempt) {
        FirstResponse first = new FirstResponse(attempt);
        latest = first;
        parts.tryEmitNext(source.get()
                .contextWrite(ReactiveCalls.inside(attempt, context))
                .filter(element -> first.admitsElement())
                .doOnComplete(() -> first.complete(false))
                .onErrorResume(thrown -> failed(first, thrown))
                .takeUntilOther(first.whenCancelled()));
        return first;
    }

    /** The guard hears of an error before the first element. A later one is not counted, but may have the fallback. */
    private Flux<T> failed(FirstResponse first, Throwable thrown) {
        if (!first.hasElement()) {
            first.completeExceptionally(thrown);
            return Flux.empty();
        }
        return fallback != null && thrown instanceof Exception failure && guard.isFailure(failure)
                ? fallback.apply(failure)
                : Flux.error(thrown);
    }

    private boolean fallBack(Exception cause) {
        if (fallback != null && !isFlowing()) {
            parts.tryEmitNext(fallback.apply(cause));
        }
        return true;
    }

    /** An element can get through just as a timeout fires. The stream then goes on, whatever the guard has counted. */
    private boolean isFlowing() {
        FirstResponse first = latest;
        return first != null && first.hasElement();
    }
}
