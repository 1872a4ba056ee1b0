package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.GuardedMethod;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A future that takes its outcome from a stage, and passes a cancellation back. It overrides {@link #cancel}, which is how a
 * guard around it knows that cancelling it stops the work.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
final class ForwardingFuture extends CompletableFuture<@Nullable Object> {
    private final CompletableFuture<Boolean> cancellation = new CompletableFuture<>();

    @Override
    public boolean cancel(boolean interrupt) {
        boolean cancelled = super.cancel(interrupt);
        if (cancelled) {
            cancellation.complete(true);
        }
        return cancelled;
    }

    ForwardingFuture onCancel(Runnable action) {
        cancellation.thenRun(action);
        return this;
    }

    /** Completes on the executor. Cancelling this cancels the stage. */
    ForwardingFuture follow(CompletionStage<?> stage, Executor executor) {
        stage.whenComplete((value, thrown) -> executor.execute(() -> settle(value, thrown)));
        return onCancel(() -> stage.toCompletableFuture().cancel(true));
    }

    void settle(@Nullable Object value, @Nullable Throwable thrown) {
        if (thrown != null) {
            completeExceptionally(unwrap(thrown));
        } else if (!complete(value)) {
            discard(value);
        }
    }

    static Throwable unwrap(Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }

    /** Closes a result that nobody will see. */
    static void discard(@Nullable Object value) {
        if (value instanceof AutoCloseable closeable) {
            GuardedMethod.unchecked(() -> {
                closeable.close();
                return null;
            });
        }
    }
}
