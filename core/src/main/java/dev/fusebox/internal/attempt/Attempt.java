package dev.fusebox.internal.attempt;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.layout.Padding;
import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.shadow.ShadowAttempt;
import dev.fusebox.internal.timeout.AttemptTimer;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.CounterStripe;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One admitted attempt, whose outcome {@link AttemptRecorder} counts. It is kept with a slot of its endpoint and used again
 * and again, so a successful call allocates nothing and writes only here and to its own stripe.
 *
 * <p>Its holder calls {@link #watch}, runs the work, calls {@link #stopWatch}, and then ends it exactly once with one of
 * the {@code finish} methods, which release the slot whatever is thrown. The timer thread touches it only between the
 * first two, under the deadline's lock.
 */
@SuppressWarnings("ReferenceEquality") // An equal object in place of the same one costs only a write.
public final class Attempt extends Padding implements Admission, Slot.Attachment {
    private static final Verdict TIMED_OUT = Verdict.FAILURE.asOverload();
    private static final Verdict CUT_SHORT = Verdict.PERMANENT_FAILURE.asOverload();

    final Endpoint endpoint;
    private final Slot slot;

    private volatile @Nullable AttemptTimer watch;

    Pipeline pipeline;
    CounterStripe stripe;
    CallOptions options = CallOptions.PLAIN;
    Ticket ticket = Ticket.UNCOUNTED;
    /** The slot of a shared or isolating bulkhead, if one admitted this. */
    private @Nullable Slot otherSlot;

    @Nullable
    ShadowAttempt shadowed;

    /** In nanoseconds, by a drill. */
    long delayedBy;

    int number;
    public long started;
    private long allowed;
    private boolean totalRunsOutFirst;

    /** Only an adapter's attempt, an asynchronous one and a trial have one. */
    @Nullable
    AttemptHandle handle;

    private @Nullable Consumer<Outcome> onTimeout;
    private @Nullable ExpiredTimeout expiry;

    private Attempt(Endpoint endpoint, Slot slot, Pipeline pipeline) {
        this.endpoint = endpoint;
        this.slot = slot;
        this.pipeline = pipeline;
        this.stripe = stripeUnder(pipeline);
        slot.attach(this);
    }

    static Attempt begin(
            Endpoint endpoint,
            Slot admitting,
            Pipeline pipeline,
            CallOptions options,
            Ticket ticket,
            int number,
            long remaining,
            long now) {
        Attempt attempt = prepare(endpoint, admitting, pipeline, options, ticket, number, remaining, now);
        attempt.countStart();
        if (pipeline.shadow != null) {
            attempt.shadowed = pipeline.shadow.see(number, pipeline.overrides.forcedClosed(), now);
        }
        return attempt;
    }

    /** As {@link #begin}, for a hedge, which is neither a call's start nor a retry. */
    static Attempt prepare(
            Endpoint endpoint,
            Slot admitting,
            Pipeline pipeline,
            CallOptions options,
            Ticket ticket,
            int number,
            long remaining,
            long now) {
        Slot own = admitting.belongsTo(pipeline.bulkhead.own) ? admitting : pipeline.bulkhead.own.acquireAnyway();
        Attempt attempt = own.attachment() instanceof Attempt kept ? kept : new Attempt(endpoint, own, pipeline);
        if (own != admitting) {
            attempt.otherSlot = admitting;
        }
        attempt.adopt(pipeline, options, ticket);
        attempt.number = number;
        attempt.started = now;
        long perAttempt = pipeline.timeouts.perAttempt(options.defaultTimeout());
        attempt.allowed = Math.min(perAttempt, remaining);
        attempt.totalRunsOutFirst = remaining <= perAttempt;
        return attempt;
    }

    public AttemptHandle newHandle(CallNesting nesting) {
        handle = new AttemptHandle(
                endpoint, pipeline, ticket, nesting.trials(), number, started, allowed, !options.uninterruptible());
        return handle;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public int number() {
        return number;
    }

    /** The timeout that runs out first, in nanoseconds as it was set. */
    public long limit() {
        return totalRunsOutFirst ? pipeline.timeouts.total() : allowed;
    }

    /** Whether a timeout of it is put down to a drill. */
    public boolean isTimedOutByDrill() {
        return Injection.explains(delayedBy, allowed);
    }

    public boolean isTrial() {
        return ticket.isTrial();
    }

    /** What a drill does to this attempt, if anything. Ask before {@link #watch}. */
    public @Nullable Injection inject() {
        Injection injection =
                pipeline.drill == null ? null : pipeline.drill.draw(endpoint.environment, options.mayQueue());
        if (injection != null) {
            delayedBy = injection.delayNanos();
            pipeline.meter.count(Counter.DRILL_ATTEMPTS);
        }
        return injection;
    }

    /** Starts its timeouts. On expiry it interrupts the thread and cancels the handle, or tells the listener, which must be quick. */
    public void watch(@Nullable Thread thread, @Nullable Consumer<Outcome> listener) {
        ticket.start();
        if (allowed == TimeoutStage.NO_LIMIT) {
            return;
        }
        onTimeout = listener;
        AttemptTimer reused = watch;
        if (reused == null) {
            reused = new AttemptTimer(endpoint.environment, this::expire);
            watch = reused;
        }
        reused.start(options.uninterruptible() || options.held() ? null : thread, started, allowed);
    }

    /** Returns whether it timed out, and takes back the interrupt if it sent one. */
    public boolean stopWatch() {
        AttemptTimer running = allowed == TimeoutStage.NO_LIMIT ? null : watch;
        if (running == null) {
            return false;
        }
        boolean expired = running.stop();
        onTimeout = null;
        if (!slot.isKept() || pipeline.overflow || endpoint.environment.isAtRest()) {
            running.rest();
        }
        return expired;
    }

    /** After a timeout: whether that is what interrupted the thread. */
    public boolean interruptedByTimeout() {
        AttemptTimer stopped = watch;
        return stopped != null && stopped.interruptIsOurs();
    }

    /** Ends an attempt that did not time out, and returns the outcome. */
    @Nullable
    public Object finish(@Nullable Object result, @Nullable Throwable thrown) {
        try {
            long now = endpoint.environment.nanos();
            Verdict verdict = thrown == null
                    ? options.results().on(result)
                    : ExceptionVerdicts.verdictOn(thrown, options, pipeline.breaker.counting);
            if (handle != null && !handle.counts(ExceptionVerdicts.isFailure(verdict))) {
                return Outcome.ignored(thrown, result);
            }
            return AttemptRecorder.settle(this, verdict, result, thrown, now);
        } catch (Throwable fromJudge) {
            ticket.release();
            Outcome.discard(result);
            return Outcome.ignored(fromJudge, null);
        } finally {
            leave();
        }
    }

    /** Ends an attempt that did not time out, with a verdict that is already known. */
    @Nullable
    public Object finishAs(Verdict verdict) {
        try {
            return AttemptRecorder.settle(this, verdict, null, null, endpoint.environment.nanos());
        } finally {
            leave();
        }
    }

    /** Ends an attempt whose timeout has been counted already. A good result is returned all the same. */
    public Outcome finishLate(@Nullable Object result, @Nullable Throwable thrown) {
        ExpiredTimeout passed = Objects.requireNonNull(expiry);
        try {
            if (thrown != null) {
                return thrown instanceof Error ? Outcome.ignored(thrown, null) : passed.asFailure(thrown);
            }
            return passed.withLateResult(result, options.results().on(result));
        } catch (Throwable fromJudge) {
            Outcome.discard(result);
            return Outcome.ignored(fromJudge, null);
        } finally {
            leave();
        }
    }

    /**
     * Ends an attempt that did not time out, and whose caller gave up. It says nothing of the dependency unless it was slow.
     * If it was not, the failure before it is the last that the call has to tell.
     */
    public void finishAbandoned(@Nullable Outcome previous) {
        try {
            long now = endpoint.environment.nanos();
            boolean uncounted = AttemptRecorder.claimTicket(this) == ticket;
            if (uncounted && AttemptRecorder.countIfSlow(this, now)) {
                ticket.record(false, true, now);
            } else if (uncounted && previous != null) {
                previous.countAsLast();
            }
            if (shadowed != null) {
                shadowed.abandoned(now - started, now);
            }
        } finally {
            finishUnjudged();
        }
    }

    /** Ends an attempt whose timeout has been counted already, and whose outcome nobody wants. */
    public void finishUnjudged() {
        ticket.release();
        leave();
    }

    @Override
    public void rest() {
        AttemptTimer idle = watch;
        if (idle != null) {
            idle.rest();
        }
    }

    /** These rarely differ from the last holder's, and to compare a reference costs less than the collector asks for a write. */
    private void adopt(Pipeline newPipeline, CallOptions newOptions, Ticket newTicket) {
        if (pipeline != newPipeline) {
            stripe = newPipeline.meter == pipeline.meter ? stripe : stripeUnder(newPipeline);
            pipeline = newPipeline;
        }
        if (options != newOptions) {
            options = newOptions;
        }
        if (ticket != newTicket) {
            ticket = newTicket;
        }
    }

    Slot admittingSlot() {
        return otherSlot == null ? slot : otherSlot;
    }

    private CounterStripe stripeUnder(Pipeline given) {
        return slot.isKept() && !given.overflow ? given.meter.newStripe() : given.meter.sharedStripe();
    }

    private void countStart() {
        if (number > 1) {
            pipeline.meter.count(Counter.RETRIES);
            return;
        }
        if (pipeline.retry != null) {
            pipeline.retry.budget.beforeCall(started);
        }
        stripe.callStarted();
    }

    private void expire() {
        if (handle != null && !handle.counts(true)) {
            return;
        }
        pipeline.meter.count(Counter.TIMEOUTS);
        pipeline.meter.threw(CallTimeoutException.class);
        pipeline.meter.heldAgainstBreaker(CallTimeoutException.class);
        long now = endpoint.environment.nanos();
        boolean drilled = isTimedOutByDrill();
        pipeline.meter.blame(drilled);
        PendingRetry retry = AttemptRecorder.tellShadow(
                this,
                null,
                AttemptRecorder.countFailure(this, true, totalRunsOutFirst ? CUT_SHORT : TIMED_OUT, now),
                now);
        ExpiredTimeout passed = new ExpiredTimeout(endpoint.name(), limit(), totalRunsOutFirst, drilled, retry);
        expiry = passed;
        if (onTimeout != null) {
            onTimeout.accept(passed.asFailure(null));
            return;
        }
        if (handle != null) {
            handle.cancel();
        }
        if (pipeline.breaker.counting.perCall()) {
            passed.countSoon(endpoint.environment);
        }
    }

    private void leave() {
        if (options.idempotent() && (handle == null || handle.isRepeatable())) {
            pipeline.meter.sawIdempotentCall();
        }
        if (handle != null) {
            handle = null;
        }
        delayedBy = 0;
        if (shadowed != null) {
            shadowed.end();
            shadowed = null;
        }
        Slot other = otherSlot;
        if (other == null) {
            slot.release();
            return;
        }
        otherSlot = null;
        slot.release();
        other.release();
    }
}
