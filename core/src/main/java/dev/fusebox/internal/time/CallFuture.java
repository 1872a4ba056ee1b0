package dev.fusebox.internal.time;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The future of a guarded call. Cancelling it frees the caller at once, but the call may have to wait for its work. */
public abstract class CallFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    /** What completes once the call behind a future has ended. Of any other kind of future, only its own end is known. */
    public static CompletableFuture<?> endOf(CompletableFuture<?> future) {
        return future instanceof CallFuture<?> call ? call.callEnded() : future;
    }

    protected abstract CompletableFuture<?> callEnded();
}
