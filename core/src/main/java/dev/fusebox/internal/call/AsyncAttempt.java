package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CompletionStages;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.RetriedExceptions;
import dev.fusebox.internal.drill.Injection;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one attempt of an {@link AsyncCall}, and tells its outcome once. The stage and its timeout race, and the attempt's deadline
 * picks the winner. After a timeout only the slot still waits for the work to end.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes, and nothing depends on it.
final class AsyncAttempt implements BiConsumer<@Nullable Object, @Nullable Throwable>, Runnable {
    /** Hears how an attempt has ended. */
    interface Listener {
        void ended(AttemptHandle handle, @Nullable Object outcome);
    }

    private final AsyncCall call;
    private final Attempt attempt;
    private final AttemptHandle handle;
    private final @Nullable Outcome previous;
    private final Listener listener;
    private long mark;
    // How its stage has ended.
    private @Nullable Object result;
    private @Nullable Throwable thrown;

    /** @param previous the failure that it is a retry of, whose result it closes */
    AsyncAttempt(AsyncCall call, Attempt attempt, AttemptHandle handle, @Nullable Outcome previous, Listener listener) {
        this.call = call;
        this.attempt = attempt;
        this.handle = handle;
        this.previous = previous;
        this.listener = listener;
    }

    /** For a first attempt whose work has started. The mark is what {@link CallNesting#mark} was before that. */
    AsyncAttempt(AsyncCall call, Attempt attempt, AttemptHandle handle, long mark) {
        this(call, attempt, handle, null, call);
        this.mark = mark;
    }

    /** It never throws, but returns a failed stage. */
    static CompletionStage<?> startWork(
            AttemptHandle handle, Function<? super AttemptHandle, ? extends CompletionStage<?>> work) {
        try {
            return Objects.requireNonNull(
                    CallNesting.within(handle, work), "The call returned null in place of a stage");
        } catch (Throwable t) {
            return CompletableFuture.failedFuture(t);
        }
    }

    static boolean hasSucceeded(CompletableFuture<?> stage) {
        return stage.isDone() && !stage.isCompletedExceptionally();
    }

    void start() {
        mark = CallNesting.mark();
        // What a drill, or a failure to start, puts in place of the work's own stage.
        CompletableFuture<?> instead = null;
        try {
            CallDrills drills = call.drills;
            Injection injection = drills == null ? null : drills.draw(attempt);
            attempt.watch(null, attempt.hasTimeout() ? this::timedOut : null);
            Outcome.discard(previous);
            if (drills != null && injection != null) {
                instead = drills.apply(injection, handle, call::later, () -> follow(startWork(handle, call.work)));
            }
        } catch (Throwable t) {
            instead = CompletableFuture.failedFuture(t);
        }
        if (instead != null) {
            awaitFollowed(instead);
        } else {
            await(startWork(handle, call.work));
        }
    }

    void await(CompletionStage<?> stage) {
        CompletableFuture<?> plain = CompletionStages.asPlain(stage);
        if (plain != null && !plain.isDone()) {
            int listeners = CompletionStages.listen(plain, this);
            CompletionStages.stopWhenCancelled(plain, listeners, handle, this);
        } else {
            awaitFollowed(follow(stage));
        }
    }

    private CompletableFuture<?> follow(CompletionStage<?> stage) {
        try {
            return CompletionStages.follow(stage, handle);
        } catch (Throwable t) {
            return CompletableFuture.failedFuture(t);
        }
    }

    private void awaitFollowed(CompletableFuture<?> stage) {
        if (hasSucceeded(stage)) {
            result = stage.join();
            run();
        } else {
            stage.whenComplete(this);
        }
    }

    /** The stage has ended, on any thread. */
    @Override
    public void accept(@Nullable Object value, @Nullable Throwable failure) {
        if (CallNesting.deliveringRetried(mark)
                || RetriedExceptions.areBehind(failure, call.endpoint.name(), mark, attempt.started)) {
            handle.innerCallRetried();
        }
        result = value;
        thrown = failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        call.endpoint.propagators().resume(call.context, this);
    }

    /** The rest, in the call's context. */
    @Override
    public void run() {
        try {
            finish();
        } catch (RuntimeException | Error e) {
            call.broken(e);
        }
    }

    private void timedOut(Outcome timeout) {
        Runnable tell = call.events.timeoutOf(attempt);
        call.later(() -> {
            tell.run();
            handle.cancel();
            listener.ended(handle, timeout);
        });
    }

    private void finish() {
        if (attempt.stopWatch() || handle.hasLost()) {
            attempt.finishUnjudged();
            Outcome.discard(result);
        } else if (handle.isAbandoned() || (call.isCancelled() && wasCutShort())) {
            attempt.finishAbandoned(previous);
            listener.ended(handle, Outcome.ignored(thrown, result));
        } else {
            Object outcome = attempt.finish(result, thrown);
            // An outcome that is ignored stays so, even if the caller leaves while it is being delivered.
            handle.claimCount();
            listener.ended(handle, outcome);
        }
    }

    /** Work that a cancellation could not stop has an outcome of its own, which is judged like any other. */
    private boolean wasCutShort() {
        return thrown instanceof CancellationException || (thrown instanceof Exception && handle.wasStopped());
    }
}
