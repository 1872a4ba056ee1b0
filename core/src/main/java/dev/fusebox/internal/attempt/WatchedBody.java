package dev.fusebox.internal.attempt;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.shadow.ShadowAttempt;
import dev.fusebox.internal.time.Deadline;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.BodyWatch;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The body of a response, after its attempt. It holds no permit, so one that is never read or closed leaks nothing. */
@SuppressWarnings("FutureReturnValueIgnored") // The outcome never fails.
final class WatchedBody implements BodyWatch {
    /** How often a body that has not ended is looked at, to count it as a success if nobody is waiting for it. */
    private static final long LOOK_EVERY = Duration.ofSeconds(1).toNanos();

    /** What broke the body, or empty if nothing did. */
    private final CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();

    private final String endpoint;
    private final Environment environment;
    private final Pipeline pipeline;
    private final long started;
    private final long limit;
    private final @Nullable Runnable abort;
    private final Deadline deadline;
    private volatile Timer nextLook = Timer.NONE;
    private volatile boolean waiting;
    private volatile boolean aborted;

    WatchedBody(Endpoint endpoint, Pipeline pipeline, long started, @Nullable Runnable abort) {
        this.endpoint = endpoint.name();
        this.environment = endpoint.environment;
        this.pipeline = pipeline;
        this.started = started;
        this.limit = pipeline.timeouts.shortest();
        this.abort = abort;
        this.deadline = new Deadline(environment, this::stalled);
    }

    @Override
    public void waiting() {
        waiting = true;
        if (limit != TimeoutStage.NO_LIMIT) {
            deadline.start(environment.nanos(), limit);
        }
    }

    @Override
    public boolean received() {
        waiting = false;
        deadline.stop();
        return !aborted;
    }

    @Override
    public void ended() {
        end(Optional.empty());
    }

    @Override
    public void failed(Throwable cause) {
        end(Optional.of(cause));
    }

    @Override
    public CallTimeoutException timeoutException() {
        String message = endpoint + " timed out after " + Durations.format(Duration.ofNanos(limit))
                + " without a byte of its body";
        return new CallTimeoutException(endpoint, message, null);
    }

    /** Takes over the counting of an attempt that has succeeded so far. */
    void countWhenOver(Ticket ticket, @Nullable ShadowAttempt shadowed, long took, boolean slow) {
        lookLater();
        outcome.thenAccept(broken -> {
            nextLook.cancel();
            long now = environment.nanos();
            if (broken.isPresent()) {
                countFailure(broken.get(), ticket, shadowed, slow, now);
                return;
            }
            pipeline.meter.attemptSucceeded(took);
            ticket.record(false, slow, now);
            if (shadowed != null) {
                shadowed.succeeded(took, now);
            }
        });
    }

    private void countFailure(
            Throwable cause, Ticket ticket, @Nullable ShadowAttempt shadowed, boolean slow, long now) {
        Throwable listed = cause instanceof CallTimeoutException ? null : cause;
        if (shadowed != null) {
            shadowed.failed(listed, now - started, null, environment);
        }
        if (listed != null && pipeline.breaker.counting.ignored().includes(listed)) {
            pipeline.meter.count(Counter.IGNORED);
            return;
        }
        Class<?> type = Wrappers.unwrap(cause).getClass();
        boolean recorded =
                listed == null || pipeline.breaker.counting.recorded().allows(listed);
        pipeline.meter.count(Counter.FAILURES);
        pipeline.meter.attemptFailed(now - started);
        pipeline.meter.threw(type);
        pipeline.meter.blame(false);
        if (recorded) {
            pipeline.meter.heldAgainstBreaker(type);
        }
        ticket.record(recorded, slow, now);
    }

    private void lookLater() {
        if (outcome.isDone()) {
            return;
        }
        nextLook = environment.schedule(LOOK_EVERY, () -> {
            if (waiting && limit != TimeoutStage.NO_LIMIT) {
                lookLater();
            } else {
                outcome.complete(Optional.empty());
            }
        });
    }

    private void end(Optional<Throwable> broken) {
        received();
        deadline.rest();
        outcome.complete(broken);
    }

    private void stalled() {
        pipeline.meter.count(Counter.TIMEOUTS);
        outcome.complete(Optional.of(timeoutException()));
        if (abort != null) {
            aborted = true;
            environment.isolate(abort);
        }
    }
}
