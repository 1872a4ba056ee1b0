package dev.fusebox.internal.method;

import dev.fusebox.internal.time.CallFuture;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The future of a guarded method, which follows the call and then its fallback's stage. It overrides {@link #cancel}, which
 * is how a guard around it knows that cancelling it stops the work.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
public final class MethodFuture extends CallFuture<@Nullable Object> {
    /** What a fallback gave, on its way out of the guard. */
    public record Substitute(CompletionStage<?> stage) {}

    private final CompletableFuture<?> call;
    private volatile @Nullable CompletionStage<?> substitute;

    private MethodFuture(CompletableFuture<?> call) {
        this.call = call;
    }

    public static CompletableFuture<@Nullable Object> of(CompletableFuture<?> call) {
        MethodFuture future = new MethodFuture(call);
        future.follow(call);
        // A caller that ends it in another way, as by orTimeout, wants no more retries and no fallback.
        future.whenComplete((value, thrown) -> {
            if (!future.isCancelled()) {
                call.complete(null);
            }
        });
        return future;
    }

    @Override
    public boolean cancel(boolean interrupt) {
        boolean cancelled = super.cancel(interrupt);
        if (cancelled) {
            call.cancel(true);
            cancelSubstitute();
        }
        return cancelled;
    }

    @Override
    protected CompletableFuture<?> callEnded() {
        return endOf(call);
    }

    private void follow(CompletionStage<?> stage) {
        stage.whenComplete((value, thrown) -> {
            if (thrown != null) {
                boolean wrapped = thrown instanceof CompletionException && thrown.getCause() != null;
                completeExceptionally(wrapped ? thrown.getCause() : thrown);
            } else if (value instanceof Substitute given) {
                substitute = given.stage();
                follow(given.stage());
                if (isCancelled()) {
                    cancelSubstitute();
                }
            } else {
                complete(value);
            }
        });
    }

    private void cancelSubstitute() {
        CompletionStage<?> stage = substitute;
        if (stage != null) {
            stage.toCompletableFuture().cancel(true);
        }
    }
}
