package dev.fusebox.internal.attempt;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An attempt's timeout that has passed and been counted, and what may still come of the attempt. */
final class ExpiredTimeout {
    /** How long a blocking call has to come back from its timeout before the breaker hears of it under {@code counts: calls}. */
    private static final long GRACE = Duration.ofMillis(100).toNanos();

    private final String endpoint;
    private final String message;
    private final boolean drilled;
    /** Whoever empties it decides whether there is a retry. */
    private final AtomicReference<@Nullable PendingRetry> retry;

    ExpiredTimeout(String endpoint, long limit, boolean total, boolean drilled, @Nullable PendingRetry retry) {
        this.drilled = drilled;
        this.endpoint = endpoint;
        this.message =
                endpoint + " timed out after " + Durations.format(Duration.ofNanos(limit)) + (total ? " in total" : "");
        this.retry = new AtomicReference<>(retry);
    }

    /** For a breaker that has not heard yet, and never would of a call that ignores its interrupt and hangs. */
    void countSoon(Environment environment) {
        PendingRetry pending = retry.get();
        if (pending != null) {
            environment.schedule(GRACE, () -> {
                if (retry.compareAndSet(pending, new PendingRetry(pending.delay(), () -> {}))) {
                    pending.ifLast().run();
                }
            });
        }
    }

    Outcome asFailure(@Nullable Throwable cause) {
        CallTimeoutException timeout = new CallTimeoutException(endpoint, message, cause);
        if (drilled) {
            DrillMark.add(timeout);
        }
        return new Outcome(Counter.FAILURES, timeout, null, true, retry.getAndSet(null));
    }

    /** The call counts as failed, but a good result is returned all the same. */
    Outcome withLateResult(@Nullable Object result, Verdict verdict) {
        boolean failed = ExceptionVerdicts.isFailure(verdict);
        PendingRetry allowed = failed && !verdict.equals(Verdict.PERMANENT_FAILURE) ? retry.getAndSet(null) : null;
        giveUp();
        PendingRetry next =
                allowed == null ? null : new PendingRetry(verdict.retryDelay().orElse(null), allowed.ifLast());
        return new Outcome(Counter.FAILURES, null, result, failed, next);
    }

    void giveUp() {
        PendingRetry given = retry.getAndSet(null);
        if (given != null) {
            given.ifLast().run();
        }
    }
}
