package dev.fusebox.internal.engine;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.traffic.Counter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Counts an attempt's outcome, for the meter, the breaker and the shadow. Only the attempt's holder or its timeout calls it. */
@SuppressWarnings("ReferenceEquality") // Tickets are told apart by identity.
final class Outcomes {
    private Outcomes() {}

    static @Nullable Object settle(
            Attempt attempt, Verdict verdict, @Nullable Object result, @Nullable Throwable thrown, long now) {
        if (verdict.equals(Verdict.SUCCESS)) {
            countSuccess(attempt, now);
            return thrown == null ? result : new Failure(Counter.SUCCESSES, thrown, null, false, null);
        }
        if (verdict.equals(Verdict.IGNORED)) {
            attempt.ticket.release();
            // What only the live policy ignores is a failure to the shadow.
            if (attempt.sight != null
                    && thrown != null
                    && Judging.isFailure(Judging.verdictOn(thrown, attempt.options, Counting.DEFAULT))) {
                tellShadow(attempt, thrown, null, now);
            }
            return Failure.ignored(thrown, result);
        }
        CallRejectedException rejection = thrown == null ? null : Judging.rejectionBehind(thrown);
        if (rejection != null && rejection.endpoint().equals(attempt.endpoint.name())) {
            countOwnRejection(attempt, rejection, now);
            return new Failure(Counter.IGNORED, thrown, result, true, null);
        }
        Class<?> type = thrown == null ? null : Wrappers.unwrap(thrown).getClass();
        if (type != null) {
            attempt.rules.meter.threw(type);
        }
        boolean recorded = thrown == null || attempt.rules.counting.recorded().allows(thrown);
        if (recorded) {
            attempt.rules.meter.heldAgainstBreaker(type);
        }
        Failure.Retry retry = countFailure(
                attempt,
                recorded,
                !verdict.equals(Verdict.PERMANENT_FAILURE),
                verdict.retryDelay().orElse(null),
                now);
        return new Failure(Counter.FAILURES, thrown, result, true, tellShadow(attempt, thrown, retry, now));
    }

    private static void countSuccess(Attempt attempt, long now) {
        Ticket counting = claimTicket(attempt);
        boolean slow = counting == attempt.ticket && countIfSlow(attempt, now);
        WatchedBody body = attempt.handle == null || attempt.ticket.isTrial() ? null : attempt.handle.body();
        if (body != null) {
            boolean shadowWaits = attempt.sight != null && !attempt.sight.isTrial();
            body.countWhenOver(counting, shadowWaits ? attempt.sight : null, now - attempt.started, slow);
            if (shadowWaits) {
                return;
            }
        } else {
            attempt.lane.took(now - attempt.started);
            counting.record(false, slow, now);
        }
        if (attempt.sight != null) {
            attempt.sight.succeeded(now - attempt.started, now);
        }
    }

    /**
     * A call of the same endpoint inside this one was rejected. If it was refused this very trial, it ran on a thread that
     * could not be followed, and no trial could ever pass. The breaker then closes, and its window judges the dependency.
     */
    private static void countOwnRejection(Attempt attempt, CallRejectedException rejection, long now) {
        if (attempt.ticket.isTrial()
                && rejection instanceof CircuitOpenException
                && attempt.rules.overrides.force() == null) {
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
    static Failure.@Nullable Retry countFailure(
            Attempt attempt, boolean recorded, boolean retryable, @Nullable Duration delay, long now) {
        attempt.rules.meter.attemptFailed(now - attempt.started);
        Ticket held = claimTicket(attempt);
        boolean slow = held == attempt.ticket && countIfSlow(attempt, now);
        boolean retry = retryable && mayRetry(attempt);
        if (retry && attempt.rules.counting.perCall()) {
            return new Failure.Retry(delay, () -> held.record(recorded, slow, attempt.endpoint.environment.nanos()));
        }
        held.record(recorded, slow, now);
        return retry ? new Failure.Retry(delay, () -> {}) : null;
    }

    static Failure.@Nullable Retry tellShadow(
            Attempt attempt, @Nullable Throwable thrown, Failure.@Nullable Retry retry, long now) {
        return attempt.sight == null
                ? retry
                : attempt.sight.failed(thrown, now - attempt.started, retry, attempt.endpoint.environment);
    }

    private static boolean mayRetry(Attempt attempt) {
        return attempt.options.idempotent()
                && attempt.rules.retry != null
                && attempt.number < attempt.rules.retry.maxAttempts()
                && !attempt.ticket.isTrial();
    }

    static boolean countIfSlow(Attempt attempt, long now) {
        boolean slow = now - attempt.started > attempt.rules.counting.slowAfter();
        if (slow) {
            attempt.rules.meter.count(Counter.SLOW);
        }
        return slow;
    }
}
