package dev.fusebox.quarkus.internal;

import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.ContextSupport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The stage of an attempt that subscribes to a Uni or a Multi. Cancelling it cancels the subscription. That does not stop a
 * callback that is blocking, so the stage completes, and frees its place, only when the last of them has returned.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing here can fail.
abstract class MutinyAttempt extends CompletableFuture<@Nullable Object> implements ContextSupport {
    /** A source that was waiting for a worker calls its supplier just after it is subscribed to, even if it is cancelled then. */
    private static final Executor ONCE_IT_HAS_BEGUN = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

    private final CompletableFuture<Cancellable> subscription = new CompletableFuture<>();
    private final AtomicBoolean cancelling = new AtomicBoolean();
    private final AttemptScope scope;
    private final CallersContext callers;
    private final Context context;

    MutinyAttempt(AttemptScope scope, CallersContext callers, Context context) {
        this.scope = scope;
        this.callers = callers;
        this.context = context;
    }

    @Override
    public final Context context() {
        return context;
    }

    @Override
    public final boolean cancel(boolean interrupt) {
        if (!isDone() && !cancelling.getAndSet(true)) {
            Executor ending = subscription.isDone() ? Runnable::run : ONCE_IT_HAS_BEGUN;
            subscription.thenAccept(upstream -> callers.execute(() -> {
                try {
                    upstream.cancel();
                } finally {
                    ending.execute(() -> scope.whenIdle(() -> super.cancel(interrupt)));
                }
            }));
        }
        return isCancelled();
    }

    final void subscribed(Cancellable upstream) {
        subscription.complete(upstream);
    }
}
