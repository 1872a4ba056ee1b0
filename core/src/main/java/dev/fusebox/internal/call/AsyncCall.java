package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.CompletionStages;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.QueuedAttempt;
import dev.fusebox.internal.attempt.RetriedExceptions;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.retry.RetryStage;
import dev.fusebox.internal.time.CallFuture;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Drives a call without blocking.
 *
 * <p>Why it is correct: one step at a time is pending (a turn in the queue, a stage, or a backoff), and each leads to
 * exactly one next step or to {@link #end}. A stage and its timeout race, and the attempt's deadline picks the winner.
 * Cancelling ends nothing by itself: it hurries the pending step, which then sees the flag.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks handle both outcomes, and nothing depends on them.
final class AsyncCall {
    private final Endpoint endpoint;
    private final CallOptions options;
    private final CapturedContext context;
    private final Function<? super AttemptHandle, ? extends CompletionStage<?>> work;
    private final long started;
    private final CallRetries retries;
    private final CallNesting nesting;

    private Executor steps;
    private Consumer<@Nullable Object> receiver = outcome -> {};
    private @Nullable Outcome last;
    private volatile @Nullable AttemptHandle latest;
    private volatile boolean cancelled;
    private volatile Runnable hurry = () -> {};

    AsyncCall(
            Endpoint endpoint,
            CallOptions options,
            CapturedContext context,
            Function<? super AttemptHandle, ? extends CompletionStage<?>> work) {
        this.endpoint = endpoint;
        this.options = options;
        this.context = context;
        this.work = work;
        this.steps = endpoint.environment::resume;
        this.started = endpoint.environment.nanos();
        this.retries = new CallRetries(endpoint, options, started);
        this.nesting = new CallNesting(started);
    }

    <T extends @Nullable Object> CompletableFuture<T> run(@Nullable Function<? super Exception, ? extends T> fallback) {
        CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
        CompletableFuture<T> future = new CallFuture<>(ended);
        start(outcome -> {
            deliver(outcome, future, fallback);
            ended.complete(null);
        });
        if (!future.isDone()) {
            future.whenComplete((result, thrown) -> endedFromOutside(future.isCancelled()));
        }
        return future;
    }

    /** Blocks for the outcome, which leaves the fallback to the caller's own thread. */
    @Nullable
    Object runAndWait() {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        CallerSteps caller = new CallerSteps();
        steps = caller;
        start(future::complete);
        try {
            caller.runUntil(future);
            return future.join();
        } catch (InterruptedException e) {
            endedFromOutside(true);
            caller.leaveTo(endpoint.environment::resume);
            future.thenAccept(outcome -> {
                CallCompletion.conclude(endpoint, outcome);
                Outcome.discard(outcome);
            });
            return Outcome.interrupted(endpoint.name(), e).countedElsewhere();
        }
    }

    private void start(Consumer<@Nullable Object> newReceiver) {
        receiver = newReceiver;
        try {
            admitted(Admission.request(endpoint, options, 1, started, started));
        } catch (RuntimeException | Error e) {
            broken(e);
        }
    }

    /** Ended in any other way than by cancelling, as by orTimeout, nothing more starts but what runs is still judged. */
    private void endedFromOutside(boolean byCancelling) {
        cancelled = true;
        AttemptHandle running = latest;
        if (running != null) {
            running.callerLeft();
        }
        if (byCancelling) {
            hurry.run();
        }
    }

    private void later(Runnable step) {
        steps.execute(() -> inContext(step));
    }

    private void inContext(Runnable step) {
        context.run(() -> {
            try {
                step.run();
            } catch (RuntimeException | Error e) {
                broken(e);
            }
        });
    }

    /** Something threw that should not, such as a result being closed. Its permits are back, but the caller must hear. */
    private void broken(Throwable cause) {
        end(Outcome.ignored(cause, null));
    }

    /** Must come before the step can lead on, or it could overwrite what a later step has set. */
    private void hurriedBy(Runnable action) {
        hurry = action;
        if (cancelled) {
            action.run();
        }
    }

    private void admitted(@Nullable Admission admission) {
        if (admission instanceof Attempt attempt) {
            attempt(attempt);
        } else if (admission instanceof QueuedAttempt queued) {
            hurriedBy(queued::withdraw);
            queued.whenOver(() -> later(() -> dequeued(queued)));
        } else {
            end(last != null ? last : admission);
        }
    }

    private void dequeued(QueuedAttempt queued) {
        if (cancelled) {
            queued.abandon();
            endCancelled();
        } else {
            admitted(queued.proceed());
        }
    }

    private void attempt(Attempt attempt) {
        AttemptHandle handle = attempt.newHandle(nesting);
        long mark = CallNesting.mark();
        long began = attempt.started;
        latest = handle;
        Outcome previous = last;
        last = null;
        hurriedBy(handle::cancel);
        CompletableFuture<?> stage;
        try {
            attempt.watch(
                    null,
                    timeout -> later(() -> {
                        handle.cancel();
                        attempted(timeout);
                    }));
            Outcome.discard(previous);
            CompletionStage<?> given = CallNesting.within(handle, () -> work.apply(handle));
            stage = CompletionStages.follow(
                    Objects.requireNonNull(given, "The call returned null in place of a stage"), handle);
        } catch (Throwable t) {
            stage = CompletableFuture.failedFuture(t);
        }
        if (stage.isDone() && !stage.isCompletedExceptionally()) {
            completed(attempt, handle, previous, stage.join(), null);
            return;
        }
        stage.whenComplete((result, thrown) -> {
            if (CallNesting.deliveringRetried(mark)
                    || RetriedExceptions.areBehind(thrown, endpoint.name(), mark, began)) {
                handle.innerCallRetried();
            }
            boolean wrapped = thrown instanceof CompletionException && thrown.getCause() != null;
            Throwable own = thrown != null && wrapped ? thrown.getCause() : thrown;
            inContext(() -> completed(attempt, handle, previous, result, own));
        });
    }

    /** After a timeout the call has moved on, and only the slot was still waiting for the work to end. */
    private void completed(
            Attempt attempt,
            AttemptHandle handle,
            @Nullable Outcome previous,
            @Nullable Object result,
            @Nullable Throwable thrown) {
        if (attempt.stopWatch()) {
            attempt.finishUnjudged();
            Outcome.discard(result);
        } else if (handle.isAbandoned() || (cancelled && wasCutShort(handle, thrown))) {
            attempt.finishAbandoned(previous);
            end(Outcome.ignored(thrown, result));
        } else {
            Object outcome = attempt.finish(result, thrown);
            // An outcome that is ignored stays so, even if the caller leaves while it is being delivered.
            handle.claimCount();
            attempted(outcome);
        }
    }

    /** Work that a cancellation could not stop has an outcome of its own, which is judged like any other. */
    private static boolean wasCutShort(AttemptHandle handle, @Nullable Throwable thrown) {
        return thrown instanceof CancellationException || (thrown instanceof Exception && handle.wasStopped());
    }

    private void attempted(@Nullable Object outcome) {
        AttemptHandle ended = latest;
        if (!cancelled && outcome instanceof Outcome failure && !(ended != null && ended.forbidsRetry())) {
            long delay = retries.delayAfter(failure);
            if (delay != RetryStage.GIVE_UP) {
                last = failure;
                backOff(delay);
                return;
            }
        }
        end(outcome);
    }

    private void backOff(long delay) {
        CompletableFuture<@Nullable Void> over = new CompletableFuture<>();
        hurriedBy(() -> over.complete(null));
        Timer timer = endpoint.environment.schedule(delay, () -> over.complete(null));
        over.thenRun(() -> later(() -> {
            timer.cancel();
            if (cancelled) {
                endCancelled();
            } else {
                admitted(retries.next());
            }
        }));
    }

    private void endCancelled() {
        if (last != null) {
            last.countAsLast();
        }
        Outcome.discard(last);
        end(Outcome.ignored(new CancellationException("The call to " + endpoint.name() + " was cancelled"), null));
    }

    private void end(@Nullable Object outcome) {
        AttemptHandle ended = latest;
        boolean retried = retries.hasRetried() || (ended != null && ended.hasInnerCallRetried());
        receiver.accept(retried ? Outcome.afterRetries(outcome, endpoint.name(), nesting) : outcome);
    }

    private <T extends @Nullable Object> void deliver(
            @Nullable Object outcome,
            CompletableFuture<T> future,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        try {
            T value = CallCompletion.<T, Throwable>deliver(endpoint, outcome, future.isDone() ? null : fallback);
            nesting.deliver(() -> {
                if (!future.complete(value)) {
                    Outcome.discard(value);
                }
            });
        } catch (Throwable t) {
            nesting.deliver(() -> future.completeExceptionally(t));
        }
    }
}
