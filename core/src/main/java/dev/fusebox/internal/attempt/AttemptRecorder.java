package dev.fusebox.internal.attempt;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.breaker.OutcomeRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.traffic.Counter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Counts an attempt's outcome, for the meter, the breaker and the shadow. Only the attempt's holder or its timeout calls it. */
@SuppressWarnings("ReferenceEquality") // Tickets are told apart by identity.
final class AttemptRecorder {
    private AttemptRecorder() {}

    static @Nullable Object settle(
            Attempt attempt, Verdict verdict, @Nullable Object result, @Nullable Throwable thrown, long now) {
        if (verdict.equals(Verdict.SUCCESS)) {
            countSuccess(attempt, now);
            return thrown == null ? result : new Outcome(Counter.SUCCESSES, thrown, null, false, null);
        }
        return settleUnsuccessful(attempt, verdict, result, thrown, now);
    }

    /** Apart from a success, so that an endpoint's failures do not make that too long for the JIT to inline. */
    private static Outcome settleUnsuccessful(
            Attempt attempt, Verdict verdict, @Nullable Object result, @Nullable Throwable thrown, long now) {
        if (verdict.equals(Verdict.IGNORED)) {
            attempt.ticket.release();
            // What only the live policy ignores is a failure to the shadow.
            if (attempt.shadowed != null
                    && thrown != null
                    && ExceptionVerdicts.isFailure(
                            ExceptionVerdicts.verdictOn(thrown, attempt.options, OutcomeRules.DEFAULT))) {
                tellShadow(attempt, thrown, null, now);
            }
            return Outcome.ignored(thrown, result);
        }
        CallRejectedException rejection = thrown == null ? null : ExceptionVerdicts.rejectionBehind(thrown);
        if (rejection != null && rejection.endpoint().equals(attempt.endpoint.name())) {
            countOwnRejection(attempt, rejection, now);
            return new Outcome(Counter.IGNORED, thrown, result, true, null);
        }
        Class<?> type = thrown == null ? null : Wrappers.unwrap(thrown).getClass();
        if (type != null) {
            attempt.pipeline.meter.threw(type);
        }
        boolean recorded =
                thrown == null || attempt.pipeline.breaker.counting.recorded().allows(thrown);
        if (recorded) {
            attempt.pipeline.meter.heldAgainstBreaker(type);
        }
        attempt.pipeline.meter.blame(DrillMark.isOn(thrown));
        PendingRetry retry = countFailure(attempt, recorded, verdict, now);
        return new Outcome(Counter.FAILURES, thrown, result, true, tellShadow(attempt, thrown, retry, now));
    }

    private static void countSuccess(Attempt attempt, long now) {
        AdaptiveLimit adaptive = attempt.pipeline.bulkhead.adaptive;
        if (adaptive != null) {
            adaptive.succeeded(attempt.admittingSlot().samplesFor(adaptive), attempt.started, now);
        }
        Ticket counting = claimTicket(attempt);
        boolean slow = counting == attempt.ticket && countIfSlow(attempt, now);
        if (slow) {
            attempt.pipeline.meter.blame(attempt.isDelayedPast(attempt.pipeline.breaker.counting.slowAfter()));
        }
        WatchedBody body = attempt.handle == null || attempt.ticket.isTrial() ? null : attempt.handle.body();
        if (body != null) {
            boolean shadowWaits = attempt.shadowed != null && !attempt.shadowed.isTrial();
            body.countWhenOver(counting, shadowWaits ? attempt.shadowed : null, now - attempt.started, slow);
            if (shadowWaits) {
                return;
            }
        } else {
            attempt.countSuccess(now - attempt.started);
            counting.record(false, slow, now);
        }
        if (attempt.shadowed != null) {
            attempt.shadowed.succeeded(now - attempt.started, now);
        }
    }

    /**
     * A call of the same endpoint inside this one was rejected. If it was refused this very trial, it ran on a thread that
     * could not be followed, and no trial could ever pass. The breaker then closes, and its window judges the dependency.
     */
    private static void countOwnRejection(Attempt attempt, CallRejectedException rejection, long now) {
        if (attempt.ticket.isTrial()
                && rejection instanceof CircuitOpenException
                && attempt.pipeline.overrides.force() == null) {
            attempt.ticket.record(false, false, now);
        } else {
            attempt.ticket.release();
        }
    }

    /** The ticket, unless the breaker heard of this attempt when its caller left. */
    static Ticket claimTicket(Attempt attempt) {
        return attempt.handle == null || attempt.handle.claimCount() ? attempt.ticket : Ticket.UNCOUNTED;
    }

    /** With {@code counts: calls}, the breaker hears of a failure only once it is known to be the call's last. */
    static @Nullable PendingRetry countFailure(Attempt attempt, boolean recorded, Verdict verdict, long now) {
        attempt.pipeline.meter.attemptFailed(now - attempt.started);
        if (attempt.pipeline.bulkhead.adaptive != null) {
            attempt.pipeline.bulkhead.adaptive.failed(verdict.isOverload(), attempt.started, now);
        }
        Duration delay = verdict.retryDelay().orElse(null);
        Ticket held = claimTicket(attempt);
        boolean slow = held == attempt.ticket && countIfSlow(attempt, now);
        boolean retry = !verdict.equals(Verdict.PERMANENT_FAILURE) && mayRetry(attempt);
        if (retry && attempt.pipeline.breaker.counting.perCall()) {
            return new PendingRetry(delay, () -> held.record(recorded, slow, attempt.endpoint.environment.nanos()));
        }
        held.record(recorded, slow, now);
        return retry ? new PendingRetry(delay, () -> {}) : null;
    }

    static @Nullable PendingRetry tellShadow(
            Attempt attempt, @Nullable Throwable thrown, @Nullable PendingRetry retry, long now) {
        return attempt.shadowed == null
                ? retry
                : attempt.shadowed.failed(thrown, now - attempt.started, retry, attempt.endpoint.environment);
    }

    private static boolean mayRetry(Attempt attempt) {
        return attempt.options.idempotent()
                && attempt.pipeline.retry != null
                && attempt.pipeline.retry.allowsMoreThan(attempt.number)
                && !attempt.ticket.isTrial();
    }

    static boolean countIfSlow(Attempt attempt, long now) {
        boolean slow = now - attempt.started > attempt.pipeline.breaker.counting.slowAfter();
        if (slow) {
            attempt.pipeline.meter.count(Counter.SLOW);
        }
        return slow;
    }
}
