package dev.fusebox.internal.engine;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Lane;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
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
final class Attempt extends Slot implements Admission {
    /** How long a blocking call has to come back from its timeout, if it is to be retried under {@code counts: calls}. */
    private static final long GRACE = Duration.ofMillis(100).toNanos();

    private final Endpoint endpoint;
    private final Lane lane;
    private volatile @Nullable Watch watch;

    private Rules rules;
    private CallOptions options = CallOptions.PLAIN;
    private Ticket ticket = Ticket.UNCOUNTED;
    /** The slot of a shared or isolating compartment, if one admitted this. */
    private @Nullable Slot gate;

    private boolean mayRetry;
    private long started;
    private long allowed;
    private boolean totalRunsOutFirst;

    private @Nullable Consumer<Failure> onTimeout;
    /** Made anew by each timeout. Whoever empties it decides whether there is a retry. */
    private AtomicReference<Failure.@Nullable Retry> retryAfterTimeout = new AtomicReference<>();

    Attempt(Endpoint endpoint, Compartment home, boolean kept) {
        super(home, kept);
        this.endpoint = endpoint;
        this.lane = kept ? endpoint.meter.newLane() : endpoint.meter.sharedLane();
        this.rules = endpoint.currentRules();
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
        attempt.gate = attempt == admitting ? null : admitting;
        attempt.rules = rules;
        attempt.options = options;
        attempt.ticket = ticket;
        attempt.mayRetry =
                options.idempotent() && rules.retry != null && number < rules.retry.maxAttempts() && !ticket.isTrial();
        attempt.started = now;
        attempt.allowed = Math.min(rules.perAttempt, remaining);
        attempt.totalRunsOutFirst = remaining <= rules.perAttempt;
        attempt.countStart(number);
        ticket.start();
        return attempt;
    }

    /** Starts the timeout, if there is one. On expiry it interrupts the thread, or tells the listener, which must be quick. */
    void watch(@Nullable Thread thread, @Nullable Consumer<Failure> listener) {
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
        if (!isKept()) {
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
            return settle(thrown == null ? options.results().on(result) : verdictOn(thrown), result, thrown, now);
        } catch (RuntimeException | Error fromJudge) {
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
        try {
            if (thrown instanceof Error) {
                return Failure.ignored(thrown, null);
            }
            if (thrown != null) {
                return timeout(thrown);
            }
            Verdict verdict = options.results().on(result);
            Failure.Retry retry = retryAfterTimeout.getAndSet(null);
            if (retry != null && isFailure(verdict) && !verdict.equals(Verdict.PERMANENT_FAILURE)) {
                return new Failure(
                        Counter.FAILURES,
                        null,
                        result,
                        true,
                        new Failure.Retry(verdict.retryDelay().orElse(null), retry.ifLast()));
            }
            giveUp(retry);
            return new Failure(Counter.FAILURES, null, result, isFailure(verdict), null);
        } catch (RuntimeException | Error fromJudge) {
            Failure.discard(result);
            return Failure.ignored(fromJudge, null);
        } finally {
            leave();
        }
    }

    /** Ends an attempt whose outcome nobody wants: it was interrupted, or its caller has moved on after a timeout. */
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

    private void countStart(int number) {
        if (number > 1) {
            endpoint.meter.count(Counter.RETRIES);
            return;
        }
        if (rules.retry != null) {
            endpoint.budget.beforeCall(started);
        }
        if (options.idempotent()) {
            endpoint.meter.sawIdempotentCall();
        }
        lane.callStarted();
    }

    /** Code speaks first; the policy can only turn what code calls a failure into less. */
    private Verdict verdictOn(Throwable thrown) {
        if (!(thrown instanceof Exception)
                || thrown instanceof CancellationException
                || thrown instanceof InterruptedException) {
            return Verdict.IGNORED;
        }
        Verdict verdict = options.exceptions().on(thrown);
        if (!isFailure(verdict)) {
            return verdict;
        }
        if (rules.counting.ignored().includes(thrown)) {
            return Verdict.IGNORED;
        }
        return thrown instanceof CallRejectedException ? Verdict.PERMANENT_FAILURE : verdict;
    }

    private @Nullable Object settle(Verdict verdict, @Nullable Object result, @Nullable Throwable thrown, long now) {
        if (verdict.equals(Verdict.SUCCESS)) {
            lane.succeeded(now - started);
            ticket.record(false, countIfSlow(now), now);
            return thrown == null ? result : new Failure(Counter.SUCCESSES, thrown, null, false, null);
        }
        if (verdict.equals(Verdict.IGNORED)) {
            ticket.release();
            return Failure.ignored(thrown, result);
        }
        if (thrown != null) {
            endpoint.meter.threw(thrown.getClass());
        }
        boolean recorded = thrown == null || rules.counting.recorded().allows(thrown);
        Failure.Retry retry = countFailure(
                recorded,
                !verdict.equals(Verdict.PERMANENT_FAILURE),
                verdict.retryDelay().orElse(null),
                now);
        return new Failure(Counter.FAILURES, thrown, result, true, retry);
    }

    /** With {@code counts: calls}, the breaker hears of a failure only once it is known to be the call's last. */
    private Failure.@Nullable Retry countFailure(
            boolean recorded, boolean retryable, @Nullable Duration delay, long now) {
        endpoint.meter.attemptFailed(now - started);
        boolean slow = countIfSlow(now);
        boolean retry = retryable && mayRetry;
        if (retry && rules.counting.perCall()) {
            Ticket held = ticket;
            return new Failure.Retry(delay, () -> held.record(recorded, slow, endpoint.environment.nanos()));
        }
        ticket.record(recorded, slow, now);
        return retry ? new Failure.Retry(delay, () -> {}) : null;
    }

    private boolean countIfSlow(long now) {
        boolean slow = now - started > rules.counting.slowAfter();
        if (slow) {
            endpoint.meter.count(Counter.SLOW);
        }
        return slow;
    }

    private void expire() {
        endpoint.meter.count(Counter.TIMEOUTS);
        endpoint.meter.threw(CallTimeoutException.class);
        AtomicReference<Failure.@Nullable Retry> retry =
                new AtomicReference<>(countFailure(true, !totalRunsOutFirst, null, endpoint.environment.nanos()));
        retryAfterTimeout = retry;
        if (onTimeout != null) {
            onTimeout.accept(timeout(null));
        } else if (retry.get() != null && rules.counting.perCall()) {
            // The breaker has not heard yet, and never would of a call that ignores its interrupt and hangs.
            endpoint.environment.schedule(GRACE, () -> giveUp(retry.getAndSet(null)));
        }
    }

    private Failure timeout(@Nullable Throwable cause) {
        String limit = Durations.format(Duration.ofNanos(totalRunsOutFirst ? rules.total : rules.perAttempt));
        String message = endpoint.name() + " timed out after " + limit + (totalRunsOutFirst ? " in total" : "");
        return new Failure(
                Counter.FAILURES,
                new CallTimeoutException(endpoint.name(), message, cause),
                null,
                true,
                retryAfterTimeout.getAndSet(null));
    }

    private static void giveUp(Failure.@Nullable Retry retry) {
        if (retry != null) {
            retry.ifLast().run();
        }
    }

    private void leave() {
        Slot admitting = gate;
        release();
        if (admitting != null) {
            admitting.release();
        }
    }

    private static boolean isFailure(Verdict verdict) {
        return !verdict.equals(Verdict.SUCCESS) && !verdict.equals(Verdict.IGNORED);
    }
}
