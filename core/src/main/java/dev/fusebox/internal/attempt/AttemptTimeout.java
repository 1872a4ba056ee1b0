package dev.fusebox.internal.attempt;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.timeout.AttemptTimer;
import dev.fusebox.internal.traffic.Counter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timeout of one {@link Attempt}, for each of its uses that has one. The timer thread touches the attempt only through this, between
 * {@link #start} and {@link #stop}, under the deadline's lock.
 */
final class AttemptTimeout {
    private static final Verdict TIMED_OUT = Verdict.FAILURE.asOverload();
    private static final Verdict CUT_SHORT = Verdict.PERMANENT_FAILURE.asOverload();

    final AttemptTimer timer;

    private final Attempt attempt;
    private long allowed;
    private boolean totalRunsOutFirst;
    private @Nullable Consumer<Outcome> listener;
    private @Nullable ExpiredTimeout expiry;

    AttemptTimeout(Attempt attempt) {
        this.attempt = attempt;
        this.timer = new AttemptTimer(attempt.endpoint.environment, this::expire);
    }

    void allow(long perAttempt, long remainingOfTotal) {
        allowed = Math.min(perAttempt, remainingOfTotal);
        totalRunsOutFirst = remainingOfTotal <= perAttempt;
    }

    /** In nanoseconds from the attempt's start. */
    long allowed() {
        return allowed;
    }

    /** The timeout that runs out first, in nanoseconds as it was set. */
    long limit() {
        return totalRunsOutFirst ? attempt.pipeline.timeouts.total() : allowed;
    }

    void start(@Nullable Thread toInterrupt, @Nullable Consumer<Outcome> newListener) {
        listener = newListener;
        timer.start(toInterrupt, attempt.started, allowed);
    }

    boolean stop() {
        boolean expired = timer.stop();
        listener = null;
        return expired;
    }

    /** Only after it has expired. */
    ExpiredTimeout expiry() {
        return Objects.requireNonNull(expiry);
    }

    private void expire() {
        AttemptHandle handle = attempt.handle;
        if (handle != null && !handle.counts(true)) {
            return;
        }
        Pipeline pipeline = attempt.pipeline;
        Endpoint endpoint = attempt.endpoint;
        pipeline.meter.count(Counter.TIMEOUTS);
        pipeline.meter.threw(CallTimeoutException.class);
        pipeline.meter.heldAgainstBreaker(CallTimeoutException.class);
        long now = endpoint.environment.nanos();
        boolean drilled = attempt.isTimedOutByDrill();
        pipeline.meter.blame(drilled);
        PendingRetry counted =
                AttemptRecorder.countFailure(attempt, true, totalRunsOutFirst ? CUT_SHORT : TIMED_OUT, now);
        PendingRetry retry = AttemptRecorder.tellShadow(attempt, null, counted, now);
        ExpiredTimeout passed = new ExpiredTimeout(endpoint.name(), limit(), totalRunsOutFirst, drilled, retry);
        expiry = passed;
        if (listener != null) {
            listener.accept(passed.asFailure(null));
            return;
        }
        if (handle != null) {
            handle.cancel();
        }
        if (pipeline.breaker.counting.perCall()) {
            passed.countSoon(endpoint.environment);
        }
    }
}
