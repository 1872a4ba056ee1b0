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
import dev.fusebox.internal.time.Environment.Timer;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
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
final class AsyncCall implements AsyncAttempt.Listener, CallSource {
    final Endpoint endpoint;
    final CallOptions options;
    final Function<? super AttemptHandle, ? extends CompletionStage<?>> work;
    final long started;
    final CallNesting nesting;
    final CallEvents events;

    /** Null if no drill was on as it started. */
    final @Nullable CallDrills drills;

    final CapturedContext context;

    private Receiver receiver = outcome -> {};
    /** Null until an attempt has failed. */
    private @Nullable CallRetries retries;
    /** Null unless a caller waits, and runs them. */
    private @Nullable CallerSteps steps;

    private @Nullable Outcome last;
    private volatile @Nullable AttemptHandle latest;
    private volatile boolean cancelled;
    /** What cuts the pending step short. Null while that is a first attempt, which is cancelled through its handle. */
    private volatile @Nullable Runnable hurry;

    /** Gets the call's last outcome. */
    interface Receiver {
        void receive(@Nullable Object outcome);
    }

    AsyncCall(
            Endpoint endpoint,
            CallOptions options,
            CapturedContext context,
            Function<? super AttemptHandle, ? extends CompletionStage<?>> work,
            long started,
            CallEvents events) {
        this(endpoint, options, context, work, events, new CallNesting(started), CallDrills.of(endpoint, options));
    }

    /** For a call that has started earlier, perhaps on another thread. */
    AsyncCall(
            Endpoint endpoint,
            CallOptions options,
            CapturedContext context,
            Function<? super AttemptHandle, ? extends CompletionStage<?>> work,
            CallEvents events,
            CallNesting nesting,
            @Nullable CallDrills drills) {
        this.endpoint = endpoint;
        this.options = options;
        this.context = context;
        this.work = work;
        this.started = nesting.started;
        this.events = events;
        this.nesting = nesting;
        this.drills = drills;
    }

    /** Asks for a call's first attempt. It never throws: the caller hears of that through the outcome. */
    static Admission request(Endpoint endpoint, CallOptions options, long started) {
        try {
            return Admission.request(endpoint, options, 1, started, started);
        } catch (RuntimeException | Error e) {
            return Outcome.ignored(e, null);
        }
    }

    <T extends @Nullable Object> CompletableFuture<T> run(
            Admission first, @Nullable Function<? super Exception, ? extends T> fallback) {
        AsyncResult<T> result = new AsyncResult<>(this, fallback);
        start(first, result);
        return result;
    }

    /** Takes over a first attempt whose work has started. */
    <T extends @Nullable Object> CompletableFuture<T> runFrom(
            Attempt attempt,
            AttemptHandle handle,
            long mark,
            CompletionStage<?> stage,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        AsyncResult<T> result = new AsyncResult<>(this, fallback);
        takeOver(handle, result);
        new AsyncAttempt(this, attempt, handle, mark).await(stage);
        return result;
    }

    /** Takes over after a first attempt that has been counted. */
    <T extends @Nullable Object> CompletableFuture<T> runAfter(
            AttemptHandle handle, Outcome outcome, @Nullable Function<? super Exception, ? extends T> fallback) {
        AsyncResult<T> result = new AsyncResult<>(this, fallback);
        takeOver(handle, result);
        goOnAfter(handle, outcome);
        return result;
    }

    void takeOver(AttemptHandle first, Receiver newReceiver) {
        receiver = newReceiver;
        latest = first;
    }

    void goOnAfter(AttemptHandle first, Outcome outcome) {
        first.claimCount();
        guarded(() -> ended(first, outcome));
    }

    @Override
    public AsyncCall call() {
        return this;
    }

    /** Blocks for the outcome, which leaves the fallback to the caller's own thread. */
    @Nullable
    Object runAndWait() {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        CallerSteps caller = new CallerSteps();
        steps = caller;
        start(request(endpoint, options, started), future::complete);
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

    private void start(Admission first, Receiver newReceiver) {
        receiver = newReceiver;
        try {
            admitted(first);
        } catch (RuntimeException | Error e) {
            broken(e);
        }
    }

    /** Ended in any other way than by cancelling, as by orTimeout, nothing more starts but what runs is still judged. */
    void endedFromOutside(boolean byCancelling) {
        cancelled = true;
        AttemptHandle running = latest;
        if (running != null) {
            running.callerLeft();
        }
        Runnable action = hurry;
        if (byCancelling && action != null) {
            action.run();
        } else if (byCancelling && running != null) {
            running.cancel();
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    void later(Runnable step) {
        Runnable inContext = () -> context.run(() -> guarded(step));
        if (steps != null) {
            steps.execute(inContext);
        } else {
            endpoint.environment.resume(inContext);
        }
    }

    /** Something threw that should not, such as a result being closed. Its permits are back, but the caller must hear. */
    void broken(Throwable cause) {
        end(Outcome.ignored(cause, null));
    }

    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            broken(e);
        }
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
            events.refused(admission, retries == null ? 1 : retries.attempts());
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
        AttemptHandle handle = attempt.newHandle(nesting.outer());
        latest = handle;
        Outcome previous = last;
        last = null;
        HedgeStage hedge = options.hedged() && !attempt.isTrial() ? endpoint.currentPipeline().hedge : null;
        if (hedge == null) {
            if (hurry != null) {
                hurriedBy(handle::cancel);
            }
            new AsyncAttempt(this, attempt, handle, previous, this).start();
            return;
        }
        HedgedAttempt hedged = new HedgedAttempt(this, hedge, handle, attempt.started);
        hurriedBy(() -> {
            handle.cancel();
            hedged.cancelHedge();
        });
        hedged.start(attempt, previous);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Handles are told apart by identity.
    public void ended(AttemptHandle ended, @Nullable Object outcome) {
        if (latest != ended) {
            latest = ended;
        }
        if (!cancelled && outcome instanceof Outcome failure && !ended.forbidsRetry()) {
            retries = retries == null ? new CallRetries(endpoint, options, started, events) : retries;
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
                admitted(Objects.requireNonNull(retries).next());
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
        boolean retried = (retries != null && retries.hasRetried()) || (ended != null && ended.hasInnerCallRetried());
        receiver.receive(retried ? Outcome.afterRetries(outcome, endpoint.name(), nesting) : outcome);
    }
}
