package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.time.CallFuture;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Ties an {@link AsyncCall} to its future: it runs the fallback and completes the future, and tells the call if anyone else does so first. */
@SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes, and nothing depends on it.
final class AsyncResult<T extends @Nullable Object> implements AsyncCall.Receiver, BiConsumer<T, @Nullable Throwable> {
    private final CompletableFuture<@Nullable Void> callEnded = new CompletableFuture<>();
    private final CompletableFuture<T> future = new CallFuture<>(callEnded);
    private final AsyncCall call;
    private final @Nullable Function<? super Exception, ? extends T> fallback;
    /** A thread that misses the write only tells a call that has ended. */
    private boolean received;

    AsyncResult(AsyncCall call, @Nullable Function<? super Exception, ? extends T> fallback) {
        this.call = call;
        this.fallback = fallback;
    }

    /** For the caller, once the call has started. */
    CompletableFuture<T> handOut() {
        if (!future.isDone()) {
            future.whenComplete(this);
        }
        return future;
    }

    @Override
    public void receive(@Nullable Object outcome) {
        received = true;
        try {
            T value = CallCompletion.<T, Throwable>deliver(
                    call.endpoint, outcome, future.isDone() ? null : fallback, call.events);
            if (!call.nesting.deliverValue(future, value)) {
                Outcome.discard(value);
            }
        } catch (Throwable t) {
            call.nesting.deliverFailure(future, t);
        }
        callEnded.complete(null);
    }

    /** The future has been completed. */
    @Override
    public void accept(T value, @Nullable Throwable thrown) {
        if (!received) {
            call.endedFromOutside(future.isCancelled());
        }
    }
}
