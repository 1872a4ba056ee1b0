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
import org.jspecify.annotations.Nullable;

/**
 * Runs one attempt of an {@link AsyncCall}, and tells its outcome once. The stage and its timeout race, and the attempt's deadline
 * picks the winner. After a timeout only the slot still waits for the work to end.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes, and nothing depends on it.
final class AsyncAttempt {
    /** Hears how an attempt has ended. */
    interface Listener {
        void ended(AttemptHandle handle, @Nullable Object outcome);
    }

    private final AsyncCall call;
    private final Attempt attempt;
    private final AttemptHandle handle;
    private final @Nullable Outcome previous;
    private final Listener listener;

    /** @param previous the failure that it is a retry of, whose result it closes */
    AsyncAttempt(AsyncCall call, Attempt attempt, AttemptHandle handle, @Nullable Outcome previous, Listener listener) {
        this.call = call;
        this.attempt = attempt;
        this.handle = handle;
        this.previous = previous;
        this.listener = listener;
    }

    void start() {
        long mark = CallNesting.mark();
        long began = attempt.started;
        CompletableFuture<?> stage;
        try {
            CallDrills drills = call.drills;
            Injection injection = drills == null ? null : drills.draw(attempt);
            attempt.watch(null, this::timedOut);
            Outcome.discard(previous);
            stage = drills == null || injection == null
                    ? startWork()
                    : drills.apply(injection, handle, call::later, this::startWork);
        } catch (Throwable t) {
            stage = CompletableFuture.failedFuture(t);
        }
        if (stage.isDone() && !stage.isCompletedExceptionally()) {
            completed(stage.join(), null);
            return;
        }
        stage.whenComplete((result, thrown) -> {
            if (CallNesting.deliveringRetried(mark)
                    || RetriedExceptions.areBehind(thrown, call.endpoint.name(), mark, began)) {
                handle.innerCallRetried();
            }
            boolean wrapped = thrown instanceof CompletionException && thrown.getCause() != null;
            Throwable own = thrown != null && wrapped ? thrown.getCause() : thrown;
            call.inContext(() -> completed(result, own));
        });
    }

    private void timedOut(Outcome timeout) {
        Runnable tell = call.events.timeoutOf(attempt);
        call.later(() -> {
            tell.run();
            handle.cancel();
            listener.ended(handle, timeout);
        });
    }

    private CompletableFuture<?> startWork() {
        CompletionStage<?> given = CallNesting.within(handle, () -> call.work.apply(handle));
        return CompletionStages.follow(
                Objects.requireNonNull(given, "The call returned null in place of a stage"), handle);
    }

    private void completed(@Nullable Object result, @Nullable Throwable thrown) {
        if (attempt.stopWatch() || handle.hasLost()) {
            attempt.finishUnjudged();
            Outcome.discard(result);
        } else if (handle.isAbandoned() || (call.isCancelled() && wasCutShort(thrown))) {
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
    private boolean wasCutShort(@Nullable Throwable thrown) {
        return thrown instanceof CancellationException || (thrown instanceof Exception && handle.wasStopped());
    }
}
