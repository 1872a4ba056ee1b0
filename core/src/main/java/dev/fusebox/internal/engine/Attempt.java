package dev.fusebox.internal.engine;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Lane;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One admitted attempt, and the only place where an outcome is judged and counted. It is its endpoint's slot, used again
 * and again, so a successful call allocates nothing and writes only here and to its own lane.
 *
 * <p>Its holder calls {@link #watch}, runs the work, calls {@link #stopWatch}, and then ends it exactly once with one of
 * the {@code finish} methods, which release the slot whatever is thrown. The timer thread touches it only between the
 * first two, under the deadline's lock.
 */
@SuppressWarnings("ReferenceEquality") // An equal object in place of the same one costs only a write.
final class Attempt extends Slot implements Admission {
    private final Endpoint endpoint;

    private volatile @Nullable Watch watch;

    private Rules rules;
    private Lane lane;
    private CallOptions options = CallOptions.PLAIN;
    private Ticket ticket = Ticket.UNCOUNTED;
    /** The slot of a shared or isolating compartment, if one admitted this. */
    private @Nullable Slot gate;

    private Shadow.@Nullable Sight sight;

    private int number;
    private long started;
    private long allowed;
    private boolean totalRunsOutFirst;

    /** Only an adapter's attempt, an asynchronous one and a trial have one. */
    private @Nullable AttemptHandle handle;

    private @Nullable Consumer<Failure> onTimeout;
    private @Nullable Expiry expiry;

    Attempt(Endpoint endpoint, Compartment home, boolean kept) {
        super(home, kept);
        this.endpoint = endpoint;
        this.rules = endpoint.currentRules();
        this.lane = laneUnder(rules);
    }

    static Attempt begin(
            Endpoint endpoint,
            Slot admitting,
            Rules rules,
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
            attempt.sight = rules.shadow.see(number, rules.overrides.forcedClosed(), now);
        }
        return attempt;
    }

    AttemptHandle newHandle(Nesting nesting) {
        handle = new AttemptHandle(
                endpoint, rules, ticket, nesting.trials(), number, started, allowed, !options.uninterruptible());
        return handle;
    }

    boolean isTrial() {
        return ticket.isTrial();
    }

    long started() {
        return started;
    }

    /** Starts its timeouts. On expiry it interrupts the thread and cancels the handle, or tells the listener, which must be quick. */
    void watch(@Nullable Thread thread, @Nullable Consumer<Failure> listener) {
        ticket.start();
        if (allowed == Rules.NO_LIMIT) {
            return;
        }
        onTimeout = listener;
        Watch reused = watch;
        if (reused == null) {
            reused = new Watch(endpoint.environment, this::expire);
            watch = reused;
        }
        reused.start(options.uninterruptible() ? null : thread, started, allowed);
    }

    /** Returns whether it timed out, and takes back the interrupt if it sent one. */
    boolean stopWatch() {
        Watch running = allowed == Rules.NO_LIMIT ? null : watch;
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
        Watch stopped = watch;
        return stopped != null && stopped.interruptIsOurs();
    }

    /** Ends an attempt that did not time out, and returns the outcome. */
    @Nullable
    Object finish(@Nullable Object result, @Nullable Throwable thrown) {
        try {
            long now = endpoint.environment.nanos();
            Verdict verdict =
                    thrown == null ? options.results().on(result) : Judging.verdictOn(thrown, options, rules.counting);
            return settle(verdict, result, thrown, now);
        } catch (Throwable fromJudge) {
            ticket.release();
            Failure.discard(result);
            return Failure.ignored(fromJudge, null);
        } finally {
            leave();
        }
    }

    /** Ends an attempt that did not time out, with a verdict that is already known. */
    @Nullable
    Object finishAs(Verdict verdict) {
        try {
            return settle(verdict, null, null, endpoint.environment.nanos());
        } finally {
            leave();
        }
    }

    /** Ends an attempt whose timeout has been counted already. A good result is returned all the same. */
    Failure finishLate(@Nullable Object result, @Nullable Throwable thrown) {
        Expiry passed = Objects.requireNonNull(expiry);
        try {
            if (thrown != null) {
                return thrown instanceof Error ? Failure.ignored(thrown, null) : passed.asFailure(thrown);
            }
            return passed.withLateResult(result, options.results().on(result));
        } catch (Throwable fromJudge) {
            Failure.discard(result);
            return Failure.ignored(fromJudge, null);
        } finally {
            leave();
        }
    }

    /**
     * Ends an attempt that did not time out, and whose caller gave up. It says nothing of the dependency unless it was slow.
     * If it was not, the failure before it is the last that the call has to tell.
     */
    void finishAbandoned(@Nullable Failure previous) {
        try {
            long now = endpoint.environment.nanos();
            boolean uncounted = claimTicket() == ticket;
            if (uncounted && countIfSlow(now)) {
                ticket.record(false, true, now);
            } else if (uncounted && previous != null) {
                previous.countAsLast();
            }
            if (sight != null) {
                sight.abandoned(now - started, now);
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
        Watch idle = watch;
        if (idle != null) {
            idle.rest();
        }
    }

    /** These rarely differ from the last holder's, and to compare a reference costs less than the collector asks for a write. */
    private void adopt(Rules newRules, CallOptions newOptions, Ticket newTicket) {
        if (rules != newRules) {
            lane = newRules.meter == rules.meter ? lane : laneUnder(newRules);
            rules = newRules;
        }
        if (options != newOptions) {
            options = newOptions;
        }
        if (ticket != newTicket) {
            ticket = newTicket;
        }
    }

    private Lane laneUnder(Rules given) {
        return isKept() && !given.overflow ? given.meter.newLane() : given.meter.sharedLane();
    }

    private void countStart() {
        if (number > 1) {
            rules.meter.count(Counter.RETRIES);
            return;
        }
        if (rules.retry != null) {
            rules.accounts.budget().beforeCall(started);
        }
        if (options.idempotent()) {
            rules.meter.sawIdempotentCall();
        }
        lane.callStarted();
    }

    private @Nullable Object settle(Verdict verdict, @Nullable Object result, @Nullable Throwable thrown, long now) {
        if (verdict.equals(Verdict.SUCCESS)) {
            countSuccess(now);
            return thrown == null ? result : new Failure(Counter.SUCCESSES, thrown, null, false, null);
        }
        if (verdict.equals(Verdict.IGNORED)) {
            ticket.release();
            // What only the live policy ignores is a failure to the shadow.
            if (sight != null
                    && thrown != null
                    && Judging.isFailure(Judging.verdictOn(thrown, options, Counting.DEFAULT))) {
                tellShadow(thrown, null, now);
            }
            return Failure.ignored(thrown, result);
        }
        CallRejectedException rejection = thrown == null ? null : Judging.rejectionBehind(thrown);
        if (rejection != null && rejection.endpoint().equals(endpoint.name())) {
            countOwnRejection(rejection, now);
            return new Failure(Counter.IGNORED, thrown, result, true, null);
        }
        Class<?> type = thrown == null ? null : Wrappers.unwrap(thrown).getClass();
        if (type != null) {
            rules.meter.threw(type);
        }
        boolean recorded = thrown == null || rules.counting.recorded().allows(thrown);
        if (recorded) {
            rules.meter.heldAgainstBreaker(type);
        }
        Failure.Retry retry = countFailure(
                recorded,
                !verdict.equals(Verdict.PERMANENT_FAILURE),
                verdict.retryDelay().orElse(null),
                now);
        return new Failure(Counter.FAILURES, thrown, result, true, tellShadow(thrown, retry, now));
    }

    private void countSuccess(long now) {
        Ticket counting = claimTicket();
        boolean slow = counting == ticket && countIfSlow(now);
        WatchedBody body = handle == null || ticket.isTrial() ? null : handle.body();
        if (body != null) {
            boolean shadowWaits = sight != null && !sight.isTrial();
            body.countWhenOver(counting, shadowWaits ? sight : null, now - started, slow);
            if (shadowWaits) {
                return;
            }
        } else {
            lane.took(now - started);
            counting.record(false, slow, now);
        }
        if (sight != null) {
            sight.succeeded(now - started, now);
        }
    }

    /**
     * A call of the same endpoint inside this one was rejected. If it was refused this very trial, it ran on a thread that
     * could not be followed, and no trial could ever pass. The breaker then closes, and its window judges the dependency.
     */
    private void countOwnRejection(CallRejectedException rejection, long now) {
        if (ticket.isTrial() && rejection instanceof CircuitOpenException && rules.overrides.force() == null) {
            ticket.record(false, false, now);
        } else {
            ticket.release();
        }
    }

    /** The ticket, unless the breaker heard of this attempt when its caller left. */
    private Ticket claimTicket() {
        return handle == null || handle.claimCount() ? ticket : Ticket.UNCOUNTED;
    }

    /** With {@code counts: calls}, the breaker hears of a failure only once it is known to be the call's last. */
    private Failure.@Nullable Retry countFailure(
            boolean recorded, boolean retryable, @Nullable Duration delay, long now) {
        rules.meter.attemptFailed(now - started);
        Ticket held = claimTicket();
        boolean slow = held == ticket && countIfSlow(now);
        boolean retry = retryable && mayRetry();
        if (retry && rules.counting.perCall()) {
            return new Failure.Retry(delay, () -> held.record(recorded, slow, endpoint.environment.nanos()));
        }
        held.record(recorded, slow, now);
        return retry ? new Failure.Retry(delay, () -> {}) : null;
    }

    private Failure.@Nullable Retry tellShadow(@Nullable Throwable thrown, Failure.@Nullable Retry retry, long now) {
        return sight == null ? retry : sight.failed(thrown, now - started, retry, endpoint.environment);
    }

    private boolean mayRetry() {
        return options.idempotent() && rules.retry != null && number < rules.retry.maxAttempts() && !ticket.isTrial();
    }

    private boolean countIfSlow(long now) {
        boolean slow = now - started > rules.counting.slowAfter();
        if (slow) {
            rules.meter.count(Counter.SLOW);
        }
        return slow;
    }

    private void expire() {
        rules.meter.count(Counter.TIMEOUTS);
        rules.meter.threw(CallTimeoutException.class);
        rules.meter.heldAgainstBreaker(CallTimeoutException.class);
        long now = endpoint.environment.nanos();
        Failure.Retry retry = tellShadow(null, countFailure(true, !totalRunsOutFirst, null, now), now);
        Expiry passed =
                new Expiry(endpoint.name(), totalRunsOutFirst ? rules.total : allowed, totalRunsOutFirst, retry);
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
        if (handle != null) {
            handle = null;
        }
        if (sight != null) {
            sight.end();
            sight = null;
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
