package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.CompletionStages;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.observe.CallEvents;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for the plain future of a first attempt which {@link AsyncStart} has started. Most such calls succeed, and end here.
 * The {@link AsyncCall} is created only for anything else, such as a failure or a caller that leaves, by the thread that needs it first.
 */
final class PendingCall implements BiConsumer<@Nullable Object, @Nullable Throwable>, Runnable, CallSource {
    private static final AtomicReferenceFieldUpdater<PendingCall, @Nullable AsyncCall> CALL =
            AtomicReferenceFieldUpdater.newUpdater(PendingCall.class, AsyncCall.class, "call");

    private final CallOptions options;
    private final CapturedContext context;
    private final Function<? super AttemptHandle, ? extends CompletionStage<?>> work;
    private final CallEvents events;
    private final CallNesting nesting;
    private final Attempt attempt;
    private final AttemptHandle handle;
    private final long mark;
    private AsyncCall.Receiver receiver = outcome -> {};
    /** Null once the {@link AsyncCall} exists, so that the stage of a cancelled call can be collected if it never completes. */
    private @Nullable CompletableFuture<?> stage;

    private int listeners = CompletionStages.NEVER;
    private @Nullable Object result;
    private volatile @Nullable AsyncCall call;

    /** On the caller's thread. The mark is what {@link CallNesting#mark} was before the work started. */
    PendingCall(
            CallOptions options,
            CapturedContext context,
            Function<? super AttemptHandle, ? extends CompletionStage<?>> work,
            CallEvents events,
            Attempt attempt,
            AttemptHandle handle,
            long mark) {
        this.options = options;
        this.context = context;
        this.work = work;
        this.events = events;
        this.nesting = new CallNesting(attempt.started);
        this.attempt = attempt;
        this.handle = handle;
        this.mark = mark;
    }

    <T extends @Nullable Object> CompletableFuture<T> await(
            CompletableFuture<?> plain, @Nullable Function<? super Exception, ? extends T> fallback) {
        AsyncResult<T> future = new AsyncResult<>(this, fallback);
        receiver = future;
        stage = plain;
        listeners = CompletionStages.listen(plain, this);
        return future;
    }

    @Override
    public AsyncCall call() {
        if (call == null) {
            AsyncCall made = new AsyncCall(handle.endpoint(), options, context, work, events, nesting, null);
            made.takeOver(handle, receiver);
            if (CALL.compareAndSet(this, null, made)) {
                CompletableFuture<?> plain = Objects.requireNonNull(stage);
                stage = null;
                CompletionStages.stopWhenCancelled(plain, listeners, handle, this);
            }
        }
        return Objects.requireNonNull(call);
    }

    /** The stage has ended, on any thread. */
    @Override
    public void accept(@Nullable Object value, @Nullable Throwable failure) {
        if (failure != null || handle.isAbandoned() || CallNesting.deliveringRetried(mark)) {
            attempt.attach(handle);
            new AsyncAttempt(call(), attempt, handle, mark).accept(value, failure);
        } else {
            result = value;
            handle.endpoint().propagators().resume(context, this);
        }
    }

    /** The rest, in the call's context. */
    @Override
    public void run() {
        // The attempt needs its handle only if the work made remarks, or if a caller that left has counted it already.
        if (handle.hasRemarks() || !handle.claimCount()) {
            attempt.attach(handle);
        }
        Object outcome = AsyncStart.finish(attempt, result);
        if (outcome instanceof Outcome other) {
            call().goOnAfter(handle, other);
        } else {
            receiver.receive(outcome);
        }
    }
}
