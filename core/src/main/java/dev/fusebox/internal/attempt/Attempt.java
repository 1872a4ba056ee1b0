package dev.fusebox.internal.attempt;

import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.BusySlot;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.shadow.ShadowAttempt;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.CounterStripe;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One admitted attempt, whose outcome {@link AttemptRecorder} counts. It is kept with a slot of its endpoint and used again
 * and again, so a successful call allocates nothing. A slot whose attempts follow each other closely becomes a {@link BusySlot}, and its
 * calls then write only to it, to its attempt and to its own stripe.
 *
 * <p>Its holder calls {@link #watch}, runs the work, calls {@link #stopWatch}, and then ends it exactly once with one of
 * the {@code finish} methods, which release the slot whatever is thrown.
 */
@SuppressWarnings("ReferenceEquality") // An equal object in place of the same one costs only a write.
public sealed class Attempt implements Admission, Slot.Attachment permits BusyAttempt {
    /** With more time than this from one start to the next, the shared counts cost a call under a thousandth of it. */
    private static final long QUICK = TimeUnit.MICROSECONDS.toNanos(50);

    /** A slot is busy once so many more of its starts were quick than not. */
    private static final int BUSY_AFTER = 1000;

    final Endpoint endpoint;
    private final Slot slot;
    private short quickStarts;
    /** Made for the first use that has a timeout. */
    private volatile @Nullable AttemptTimeout timeout;

    private boolean timed;

    Pipeline pipeline;
    /** Null where it counts in the meter's shared counts. */
    private @Nullable CounterStripe stripe;

    CallOptions options = CallOptions.PLAIN;
    Ticket ticket = Ticket.UNCOUNTED;
    /** The slot of a shared or isolating bulkhead, if one admitted this. */
    private @Nullable Slot otherSlot;

    @Nullable
    ShadowAttempt shadowed;

    /** What a drill does to it. */
    private @Nullable Injection injection;

    int number;
    public long started;
    /** Only an adapter's attempt, an asynchronous one and a trial have one. */
    @Nullable
    AttemptHandle handle;

    Attempt(Endpoint endpoint, Slot slot, Pipeline pipeline) {
        this.endpoint = endpoint;
        this.slot = slot;
        this.pipeline = pipeline;
        this.stripe = stripeUnder(pipeline);
        slot.attach(this);
    }

    /** Takes up a slot that has admitted it. Unless it is a hedge, {@link #begin} must follow. */
    static Attempt in(
            Endpoint endpoint,
            Slot admitting,
            Pipeline pipeline,
            CallOptions options,
            Ticket ticket,
            int number,
            long remaining,
            long now) {
        Slot own = admitting.belongsTo(pipeline.bulkhead.own) ? admitting : pipeline.bulkhead.own.acquireAnyway();
        Attempt attempt = own.attachment() instanceof Attempt kept ? kept : firstIn(endpoint, own, pipeline);
        if (own != admitting) {
            attempt.otherSlot = admitting;
        }
        attempt.adopt(pipeline, options, ticket);
        attempt.number = number;
        if (attempt.stripe == null) {
            attempt.notePace(now);
        }
        attempt.started = now;
        attempt.allow(pipeline.timeouts.perAttempt(options.defaultTimeout()), remaining);
        return attempt;
    }

    /** Counts it as a call's start or as a retry, and shows it to the shadow. */
    Attempt begin() {
        countStart();
        if (pipeline.shadow != null) {
            shadowed = pipeline.shadow.see(number, pipeline.overrides.forcedClosed(), started);
        }
        return this;
    }

    /** The outer handle is that of the attempt which its call was made inside, if any. */
    public AttemptHandle newHandle(@Nullable AttemptHandle outer) {
        AttemptHandle made = newDetachedHandle(outer);
        attach(made);
        return made;
    }

    /** One that it does not consult until it is attached. That saves the collector a write into a lasting object. */
    public AttemptHandle newDetachedHandle(@Nullable AttemptHandle outer) {
        return new AttemptHandle(
                endpoint, pipeline, ticket, outer, number, started, allowed(), !options.uninterruptible());
    }

    public void attach(AttemptHandle made) {
        handle = made;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public int number() {
        return number;
    }

    /** Of one that has a timeout: the one that runs out first, in nanoseconds as it was set. */
    public long limit() {
        return timeout().limit();
    }

    public boolean hasTimeout() {
        return timed;
    }

    /** Whether a timeout of it is put down to a drill. */
    public boolean isTimedOutByDrill() {
        return isDelayedPast(allowed());
    }

    /** Whether a drill's delay is what makes it take longer than this. */
    boolean isDelayedPast(long nanos) {
        return injection != null && Injection.explains(injection.delayNanos(), nanos);
    }

    public boolean isTrial() {
        return ticket.isTrial();
    }

    /** What a drill does to this attempt, if anything. Ask before {@link #watch}. */
    public @Nullable Injection inject() {
        injection = pipeline.drill == null ? null : pipeline.drill.draw(endpoint.environment, options.mayQueue());
        if (injection != null) {
            pipeline.meter.count(Counter.DRILL_ATTEMPTS);
        }
        return injection;
    }

    /** Starts its timeouts. On expiry it interrupts the thread and cancels the handle, or tells the listener, which must be quick. */
    public void watch(@Nullable Thread thread, @Nullable Consumer<Outcome> listener) {
        ticket.start();
        if (timed) {
            timeout().start(options.uninterruptible() || options.held() ? null : thread, listener);
        }
    }

    /** Returns whether it timed out, and takes back the interrupt if it sent one. */
    public boolean stopWatch() {
        if (!timed) {
            return false;
        }
        boolean expired = timeout().stop();
        if (!slot.isKept() || pipeline.overflow || endpoint.environment.isAtRest()) {
            rest();
        }
        return expired;
    }

    /** After a timeout: whether that is what interrupted the thread. */
    public boolean interruptedByTimeout() {
        return timeout().timer.interruptIsOurs();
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
        ExpiredTimeout passed = timeout().expiry();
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
        AttemptTimeout idle = timeout;
        if (idle != null) {
            idle.timer.rest();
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

    void countSuccess(long nanos) {
        if (stripe != null) {
            stripe.attemptSucceeded(nanos);
        } else {
            pipeline.meter.attemptSucceeded(nanos);
        }
    }

    private static Attempt firstIn(Endpoint endpoint, Slot slot, Pipeline pipeline) {
        return slot instanceof BusySlot
                ? new BusyAttempt(endpoint, slot, pipeline)
                : new Attempt(endpoint, slot, pipeline);
    }

    private @Nullable CounterStripe stripeUnder(Pipeline given) {
        return slot instanceof BusySlot && !given.overflow ? given.meter.newStripe() : null;
    }

    private void notePace(long now) {
        if (slot.isKept() && !pipeline.overflow) {
            quickStarts = (short) (now - started < QUICK ? quickStarts + 1 : Math.max(0, quickStarts - 1));
        }
    }

    private void allow(long perAttempt, long remaining) {
        timed = perAttempt != TimeoutStage.NO_LIMIT || remaining != TimeoutStage.NO_LIMIT;
        if (timed) {
            if (timeout == null) {
                timeout = new AttemptTimeout(this);
            }
            timeout().allow(perAttempt, remaining);
        }
    }

    private long allowed() {
        return timed ? timeout().allowed() : TimeoutStage.NO_LIMIT;
    }

    private AttemptTimeout timeout() {
        return Objects.requireNonNull(timeout);
    }

    private void countStart() {
        if (number > 1) {
            pipeline.meter.count(Counter.RETRIES);
            return;
        }
        if (pipeline.retry != null) {
            pipeline.retry.budget.beforeCall(started);
        }
        if (stripe != null) {
            stripe.callStarted();
        } else {
            pipeline.meter.count(Counter.ATTEMPTS);
        }
    }

    private void leave() {
        if (options.idempotent() && (handle == null || handle.isRepeatable())) {
            pipeline.meter.sawIdempotentCall();
        }
        if (handle != null) {
            handle = null;
        }
        if (injection != null) {
            injection = null;
        }
        if (shadowed != null) {
            shadowed.end();
            shadowed = null;
        }
        if (otherSlot == null && quickStarts < BUSY_AFTER) {
            slot.release();
        } else {
            releaseSlots();
        }
    }

    private void releaseSlots() {
        Slot other = otherSlot;
        otherSlot = null;
        if (quickStarts < BUSY_AFTER) {
            slot.release();
        } else {
            rest();
            slot.releaseAsBusy();
        }
        if (other != null) {
            other.release();
        }
    }
}
