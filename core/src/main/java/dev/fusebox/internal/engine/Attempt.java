package dev.fusebox.internal.engine;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.CounterStripe;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One admitted attempt, whose outcome {@link AttemptRecorder} counts. It is its endpoint's slot, used again
 * and again, so a successful call allocates nothing and writes only here and to its own stripe.
 *
 * <p>Its holder calls {@link #watch}, runs the work, calls {@link #stopWatch}, and then ends it exactly once with one of
 * the {@code finish} methods, which release the slot whatever is thrown. The timer thread touches it only between the
 * first two, under the deadline's lock.
 */
@SuppressWarnings("ReferenceEquality") // An equal object in place of the same one costs only a write.
final class Attempt extends Slot implements Admission {
    final Endpoint endpoint;

    private volatile @Nullable AttemptTimer watch;

    Pipeline rules;
    CounterStripe stripe;
    CallOptions options = CallOptions.PLAIN;
    Ticket ticket = Ticket.UNCOUNTED;
    /** The slot of a shared or isolating bulkhead, if one admitted this. */
    private @Nullable Slot gate;

    Shadow.@Nullable ShadowAttempt shadowed;

    int number;
    long started;
    private long allowed;
    private boolean totalRunsOutFirst;

    /** Only an adapter's attempt, an asynchronous one and a trial have one. */
    @Nullable
    AttemptHandle handle;

    private @Nullable Consumer<Outcome> onTimeout;
    private @Nullable ExpiredTimeout expiry;

    Attempt(Endpoint endpoint, Bulkhead home, boolean kept) {
        super(home, kept);
        this.endpoint = endpoint;
        this.rules = endpoint.currentRules();
        this.stripe = stripeUnder(rules);
    }

    static Attempt begin(
            Endpoint endpoint,
            Slot admitting,
            Pipeline rules,
            CallOptions options,
            Ticket ticket,
            int number,
            long remaining,
            long now) {
        Attempt attempt = admitting instanceof Attempt own ? own : (Attempt) endpoint.attempts.acquireAnyway();
        if (attempt != admitting) {
            attempt.gate = admitting;
        }
        attempt.adopt(rules, options, ticket);
        attempt.number = number;
        attempt.started = now;
        long perAttempt = rules.perAttempt(options);
        attempt.allowed = Math.min(perAttempt, remaining);
        attempt.totalRunsOutFirst = remaining <= perAttempt;
        attempt.countStart();
        if (rules.shadow != null) {
            attempt.shadowed = rules.shadow.see(number, rules.overrides.forcedClosed(), now);
        }
        return attempt;
    }

    AttemptHandle newHandle(CallNesting nesting) {
        handle = new AttemptHandle(
                endpoint, rules, ticket, nesting.trials(), number, started, allowed, !options.uninterruptible());
        return handle;
    }

    boolean isTrial() {
        return ticket.isTrial();
    }

    /** Starts its timeouts. On expiry it interrupts the thread and cancels the handle, or tells the listener, which must be quick. */
    void watch(@Nullable Thread thread, @Nullable Consumer<Outcome> listener) {
        ticket.start();
        if (allowed == Pipeline.NO_LIMIT) {
            return;
        }
        onTimeout = listener;
        AttemptTimer reused = watch;
        if (reused == null) {
            reused = new AttemptTimer(endpoint.environment, this::expire);
            watch = reused;
        }
        reused.start(options.uninterruptible() ? null : thread, started, allowed);
    }

    /** Returns whether it timed out, and takes back the interrupt if it sent one. */
    boolean stopWatch() {
        AttemptTimer running = allowed == Pipeline.NO_LIMIT ? null : watch;
        if (running == null) {
            return false;
        }
        boolean expired = running.stop();
        onTimeout = null;
        if (!isKept() || rules.overflow || endpoint.environment.isAtRest()) {
            running.rest();
        }
        return expired;
    }

    /** After a timeout: whether that is what interrupted the thread. */
    boolean interruptedByTimeout() {
        AttemptTimer stopped = watch;
        return stopped != null && stopped.interruptIsOurs();
    }

    /** Ends an attempt that did not time out, and returns the outcome. */
    @Nullable
    Object finish(@Nullable Object result, @Nullable Throwable thrown) {
        try {
            long now = endpoint.environment.nanos();
            Verdict verdict = thrown == null
                    ? options.results().on(result)
                    : ExceptionVerdicts.verdictOn(thrown, options, rules.counting);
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
    Object finishAs(Verdict verdict) {
        try {
            return AttemptRecorder.settle(this, verdict, null, null, endpoint.environment.nanos());
        } finally {
            leave();
        }
    }

    /** Ends an attempt whose timeout has been counted already. A good result is returned all the same. */
    Outcome finishLate(@Nullable Object result, @Nullable Throwable thrown) {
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
    void finishAbandoned(@Nullable Outcome previous) {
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
    void finishUnjudged() {
        ticket.release();
        leave();
    }

    void rest() {
        AttemptTimer idle = watch;
        if (idle != null) {
            idle.rest();
        }
    }

    /** These rarely differ from the last holder's, and to compare a reference costs less than the collector asks for a write. */
    private void adopt(Pipeline newRules, CallOptions newOptions, Ticket newTicket) {
        if (rules != newRules) {
            stripe = newRules.meter == rules.meter ? stripe : stripeUnder(newRules);
            rules = newRules;
        }
        if (options != newOptions) {
            options = newOptions;
        }
        if (ticket != newTicket) {
            ticket = newTicket;
        }
    }

    private CounterStripe stripeUnder(Pipeline given) {
        return isKept() && !given.overflow ? given.meter.newStripe() : given.meter.sharedStripe();
    }

    private void countStart() {
        if (number > 1) {
            rules.meter.count(Counter.RETRIES);
            return;
        }
        if (rules.retry != null) {
            rules.counters.budget().beforeCall(started);
        }
        stripe.callStarted();
    }

    private void expire() {
        rules.meter.count(Counter.TIMEOUTS);
        rules.meter.threw(CallTimeoutException.class);
        rules.meter.heldAgainstBreaker(CallTimeoutException.class);
        long now = endpoint.environment.nanos();
        Outcome.Retry retry = AttemptRecorder.tellShadow(
                this, null, AttemptRecorder.countFailure(this, true, !totalRunsOutFirst, null, now), now);
        ExpiredTimeout passed = new ExpiredTimeout(
                endpoint.name(), totalRunsOutFirst ? rules.total : allowed, totalRunsOutFirst, retry);
        expiry = passed;
        if (onTimeout != null) {
            onTimeout.accept(passed.asFailure(null));
            return;
        }
        if (handle != null) {
            handle.cancel();
        }
        if (rules.counting.perCall()) {
            passed.countSoon(endpoint.environment);
        }
    }

    private void leave() {
        if (options.idempotent() && (handle == null || handle.isRepeatable())) {
            rules.meter.sawIdempotentCall();
        }
        if (handle != null) {
            handle = null;
        }
        if (shadowed != null) {
            shadowed.end();
            shadowed = null;
        }
        Slot admitting = gate;
        if (admitting == null) {
            release();
            return;
        }
        gate = null;
        release();
        admitting.release();
    }
}
