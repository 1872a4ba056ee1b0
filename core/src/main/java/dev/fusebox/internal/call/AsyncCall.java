package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.QueuedAttempt;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.hedge.HedgeStage;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.retry.RetryStage;
import dev.fusebox.internal.time.CallFuture;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Drives a call without blocking.
 *
 * <p>Why it is correct: one step at a time is pending (a turn in the queue, an attempt with its hedge, or a backoff), and each leads to
 * exactly one next step or to {@link #end}.
 * Cancelling ends nothing by itself: it hurries the pending step, which then sees the flag.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks handle both outcomes, and nothing depends on them.
final class AsyncCall {
    final Endpoint endpoint;
    final CallOptions options;
    final Function<? super AttemptHandle, ? extends CompletionStage<?>> work;
    final long started;
    final CallNesting nesting;
    final CallEvents events;

    /** Null if no drill was on as it started. */
    final @Nullable CallDrills drills;

    private final CapturedContext context;
    private final CallRetries retries;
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
        this.events = CallEvents.capture(endpoint);
        this.retries = new CallRetries(endpoint, options, started, events);
        this.nesting = new CallNesting(started);
        this.drills = CallDrills.of(endpoint, options);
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
            future.thenAccept(outcome -> {
                CallCompletion.conclude(endpoint, outcome);
                Outcome.discard(outcome);
            });
            return Outcome.interrupted(endpoint.name(), e).countedElsewhere();
        } finally {
            caller.leaveTo(endpoint.environment::resume);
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

    boolean isCancelled() {
        return cancelled;
    }

    void later(Runnable step) {
        steps.execute(() -> inContext(step));
    }

    void inContext(Runnable step) {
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
            events.refused(admission, retries.attempts());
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
        latest = handle;
        Outcome previous = last;
        last = null;
        HedgeStage hedge = options.hedged() && !attempt.isTrial() ? endpoint.currentPipeline().hedge : null;
        if (hedge == null) {
            hurriedBy(handle::cancel);
            new AsyncAttempt(this, attempt, handle, previous, this::attempted).start();
            return;
        }
        HedgedAttempt hedged = new HedgedAttempt(this, hedge, handle, attempt.started);
        hurriedBy(() -> {
            handle.cancel();
            hedged.cancelHedge();
        });
        hedged.start(attempt, previous);
    }

    void attempted(AttemptHandle ended, @Nullable Object outcome) {
        latest = ended;
        if (!cancelled && outcome instanceof Outcome failure && !ended.forbidsRetry()) {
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
        if (drills != null) {
            drills.ended(outcome);
        }
        boolean retried = retries.hasRetried() || (ended != null && ended.hasInnerCallRetried());
        receiver.accept(retried ? Outcome.afterRetries(outcome, endpoint.name(), nesting) : outcome);
    }

    private <T extends @Nullable Object> void deliver(
            @Nullable Object outcome,
            CompletableFuture<T> future,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        try {
            T value =
                    CallCompletion.<T, Throwable>deliver(endpoint, outcome, future.isDone() ? null : fallback, events);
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
