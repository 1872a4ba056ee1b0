package dev.fusebox.internal.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides, for one call, whether and when the next attempt is made. Each decision reads the rules afresh. */
final class CallRetries {
    static final long GIVE_UP = -1;

    private final Endpoint endpoint;
    private final CallOptions options;
    private final long callStarted;
    private int attempts = 1;
    private long lastDelay;

    CallRetries(Endpoint endpoint, CallOptions options, long callStarted) {
        this.endpoint = endpoint;
        this.options = options;
        this.callStarted = callStarted;
    }

    /** The wait in nanoseconds, or {@link #GIVE_UP}. */
    long delayAfter(Outcome failure) {
        long now = endpoint.environment.nanos();
        Pipeline rules = endpoint.rules(now);
        RetryStage retry = rules.retry;
        if (failure.retry() == null || retry == null || attempts >= retry.maxAttempts() || rules.rejectsAll(now)) {
            return GIVE_UP;
        }
        if (failure.thrown() != null && !retry.allows(failure.thrown())) {
            return GIVE_UP;
        }
        long delay = delay(retry, failure.retry().delay());
        if (delay == GIVE_UP
                || delay >= rules.remaining(callStarted, now)
                || !rules.counters.budget().trySpend(retry.budgetPercent(), retry.budgetMinimum(), now)) {
            return GIVE_UP;
        }
        lastDelay = delay;
        return delay;
    }

    /** Asks for the next attempt, once the wait is over. Returns null if retries were switched off meanwhile. */
    @Nullable
    Admission next() {
        long now = endpoint.environment.nanos();
        if (endpoint.rules(now).retry == null) {
            return null;
        }
        attempts++;
        return Admission.request(endpoint, options, attempts, callStarted, now);
    }

    /** Whether a second attempt has been asked for. */
    boolean hasRetried() {
        return attempts > 1;
    }

    private long delay(RetryStage retry, @Nullable Duration asked) {
        long backoff = retry.delays().before(attempts, lastDelay, endpoint.environment.random());
        if (asked == null) {
            return backoff;
        }
        return asked.compareTo(Duration.ofNanos(retry.delays().max())) > 0
                ? GIVE_UP
                : Math.max(backoff, asked.toNanos());
    }
}
