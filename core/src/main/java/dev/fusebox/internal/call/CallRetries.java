package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.retry.RetryStage;
import org.jspecify.annotations.Nullable;

/** Decides, for one call, whether and when the next attempt is made. Each decision reads the pipeline afresh. */
final class CallRetries {

    private final Endpoint endpoint;
    private final CallOptions options;
    private final long callStarted;
    private final CallEvents events;
    private int attempts = 1;
    private long lastDelay;

    CallRetries(Endpoint endpoint, CallOptions options, long callStarted, CallEvents events) {
        this.endpoint = endpoint;
        this.options = options;
        this.callStarted = callStarted;
        this.events = events;
    }

    /** The wait in nanoseconds, or {@link RetryStage#GIVE_UP}. */
    long delayAfter(Outcome failure) {
        long now = endpoint.environment.nanos();
        Pipeline pipeline = endpoint.pipeline(now);
        RetryStage retry = pipeline.retry;
        if (failure.retry() == null
                || retry == null
                || !retry.allowsMoreThan(attempts)
                || pipeline.rejectsAll(now)
                || !retry.covers(failure.thrown())) {
            return RetryStage.GIVE_UP;
        }
        long delay = retry.delayAfter(attempts, lastDelay, failure.retry().delay(), endpoint.environment.random());
        if (delay == RetryStage.GIVE_UP
                || delay >= pipeline.timeouts.remaining(callStarted, now)
                || !retry.trySpend(now)) {
            return RetryStage.GIVE_UP;
        }
        lastDelay = delay;
        events.retrying(pipeline, attempts + 1, delay, failure);
        return delay;
    }

    /** Asks for the next attempt, once the wait is over. Returns null if retries were switched off meanwhile. */
    @Nullable
    Admission next() {
        long now = endpoint.environment.nanos();
        if (endpoint.pipeline(now).retry == null) {
            return null;
        }
        attempts++;
        return Admission.request(endpoint, options, attempts, callStarted, now);
    }

    /** How many have been asked for. */
    int attempts() {
        return attempts;
    }

    /** Whether a second attempt has been asked for. */
    boolean hasRetried() {
        return attempts > 1;
    }
}
