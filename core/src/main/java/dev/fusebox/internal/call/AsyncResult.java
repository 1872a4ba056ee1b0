package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.time.CallFuture;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The future of an {@link AsyncCall}. It runs the fallback, and tells the call if anyone else completes it first. It lets go of the call as
 * that ends, since a cache may keep the future for long.
 */
final class AsyncResult<T extends @Nullable Object> extends CallFuture<T> implements AsyncCall.Receiver {
    private static final CompletableFuture<@Nullable Void> ENDED = CompletableFuture.completedFuture(null);

    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<AsyncResult, @Nullable CompletableFuture> END =
            AtomicReferenceFieldUpdater.newUpdater(AsyncResult.class, CompletableFuture.class, "end");

    /** A thread that misses its clearing only tells a call that has ended. */
    private @Nullable CallSource source;

    private @Nullable Function<? super Exception, ? extends T> fallback;
    /** Null until somebody asks for it, or the call ends. */
    private volatile @Nullable CompletableFuture<@Nullable Void> end;

    AsyncResult(CallSource source, @Nullable Function<? super Exception, ? extends T> fallback) {
        this.source = source;
        this.fallback = fallback;
    }

    // The updater has only the raw type, and a success is the call's own T.
    @SuppressWarnings({"unchecked", "NullAway"})
    @Override
    public void receive(@Nullable Object outcome) {
        CallSource ended = source;
        if (ended == null) {
            return;
        }
        Function<? super Exception, ? extends T> wanted = isDone() ? null : fallback;
        source = null;
        fallback = null;
        try {
            if (outcome instanceof Outcome failure) {
                deliver(ended.call(), failure, wanted);
            } else if (!complete((T) outcome)) {
                Outcome.discard(outcome);
            }
        } catch (Throwable t) {
            ended.call().nesting.deliverFailure(this, t);
        }
        CompletableFuture<@Nullable Void> awaited = END.getAndSet(this, ENDED);
        if (awaited != null) {
            awaited.complete(null);
        }
    }

    @Override
    public boolean complete(T value) {
        return tellCall(super.complete(value));
    }

    @Override
    public boolean completeExceptionally(Throwable thrown) {
        return tellCall(super.completeExceptionally(thrown));
    }

    @Override
    public boolean cancel(boolean interrupt) {
        return tellCall(super.cancel(interrupt));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener throws nothing.
    public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
        whenComplete((value, thrown) -> tellCall(true));
        return super.completeAsync(supplier, executor);
    }

    @Override
    public void obtrudeValue(T value) {
        super.obtrudeValue(value);
        tellCall(true);
    }

    @Override
    public void obtrudeException(Throwable thrown) {
        super.obtrudeException(thrown);
        tellCall(true);
    }

    /** The call counts as its maker's listener. So a guard around it cancels it only while nobody else listens. */
    @Override
    public int getNumberOfDependents() {
        return super.getNumberOfDependents() + (isDone() ? 0 : 1);
    }

    @Override
    protected CompletableFuture<?> callEnded() {
        END.compareAndSet(this, null, new CompletableFuture<>());
        return Objects.requireNonNull(end);
    }

    private void deliver(AsyncCall call, Outcome failure, @Nullable Function<? super Exception, ? extends T> wanted)
            throws Throwable {
        T value = CallCompletion.<T, Throwable>deliver(call.endpoint, failure, wanted, call.events);
        if (!call.nesting.deliverValue(this, value)) {
            Outcome.discard(value);
        }
    }

    private boolean tellCall(boolean completed) {
        CallSource running = source;
        if (completed && running != null) {
            running.call().endedFromOutside(isCancelled());
        }
        return completed;
    }
}
