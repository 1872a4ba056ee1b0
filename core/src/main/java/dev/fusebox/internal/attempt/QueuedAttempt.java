package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.ratelimit.TurnClaim;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * A request that waits for its turn under a rate limit, or in the bulkhead's queue. It ends in exactly one of {@link #proceed} and
 * {@link #abandon}.
 */
public final class QueuedAttempt implements Admission {
    private final AttemptRequest request;
    private final Ticket ticket;
    private final @Nullable RateLimitStage rateLimit;
    private final @Nullable TurnClaim turn;

    /** Null while it waits for its turn. */
    private final @Nullable QueueEntry entry;

    private final long waitEnds;

    private Timer patience = Timer.NONE;

    QueuedAttempt(
            AttemptRequest request,
            Ticket ticket,
            Pipeline pipeline,
            @Nullable TurnClaim turn,
            @Nullable QueueEntry entry,
            long maxWait) {
        this.request = request;
        this.ticket = ticket;
        this.rateLimit = pipeline.rateLimit;
        this.turn = turn;
        this.entry = entry;
        this.waitEnds = request.endpoint().environment.nanos() + maxWait;
        try {
            patience = request.endpoint().environment.schedule(maxWait, this::withdraw);
        } catch (RuntimeException | Error noTimer) {
            abandon();
            throw noTimer;
        }
    }

    /** Blocks while the admission is queued, and returns an attempt or a failure. */
    public static Admission await(Admission admission) throws InterruptedException {
        Admission latest = admission;
        while (latest instanceof QueuedAttempt queued) {
            CountDownLatch over = new CountDownLatch(1);
            queued.whenOver(over::countDown);
            try {
                if (queued.entry == null) {
                    queued.request.endpoint().environment.passTimeUntil(() -> over.getCount() == 0);
                }
                over.await();
            } catch (InterruptedException e) {
                queued.abandon();
                throw e;
            }
            latest = queued.proceed();
        }
        return latest;
    }

    /** The task runs on whichever thread ends the wait, so it must be quick. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither wait ever fails.
    public void whenOver(Runnable task) {
        (entry != null ? entry.outcome() : Objects.requireNonNull(turn).outcome()).thenRun(task);
    }

    /** Cuts the wait short. */
    public void withdraw() {
        if (entry != null) {
            entry.withdraw();
        } else if (turn != null) {
            turn.withdraw();
        }
    }

    /**
     * Once the wait is over: an attempt, unless it ran out, or the breaker or an override has said no meanwhile. A call that has got
     * its turn may be queued again, by the bulkhead.
     */
    public Admission proceed() {
        patience.cancel();
        Endpoint endpoint = request.endpoint();
        long now = endpoint.environment.nanos();
        Pipeline pipeline = endpoint.pipeline(now);
        long remaining = pipeline.timeouts.remaining(request.callStarted(), now);
        if (remaining <= 0 || pipeline.overrides.forcedOpen()) {
            abandon();
            return remaining <= 0 ? Rejections.outOfTime(pipeline) : Rejections.forced(pipeline);
        }
        Slot slot = entry == null ? null : entry.outcome().join().orElse(null);
        if (entry != null && slot == null) {
            dropTurn();
            return Rejections.bulkheadFull(pipeline, ticket, request.number(), now);
        }
        if (entry == null && !Objects.requireNonNull(turn).outcome().join()) {
            return Rejections.rateLimited(Objects.requireNonNull(rateLimit), ticket);
        }
        Ticket current = ticket.isStale() ? pipeline.breaker.admit(now, pipeline.overrides.forcedClosed()) : ticket;
        if (current == null) {
            abandon();
            return Rejections.open(pipeline);
        }
        TurnClaim held = turn;
        RateLimitStage limit = pipeline.rateLimit;
        if (entry == null && held != null && limit != null && !limit.observeOnly && !held.isFrom(limit.limiter)) {
            // An edit has moved the endpoint to another limiter, which knows nothing of this turn.
            held.drop();
            if (!limit.limiter.tryTake(now)) {
                return request.awaitTurn(pipeline, limit, current, Math.min(remaining, waitEnds - now));
            }
            held = limit.limiter.postpone(now);
        }
        if (slot == null) {
            slot = pipeline.bulkhead.admitting(request.options().isolated()).tryAcquire();
        }
        if (slot == null) {
            return request.awaitSlot(pipeline, current, held, remaining, now);
        }
        if (held != null) {
            held.start();
        }
        return Attempt.in(endpoint, slot, pipeline, request.options(), current, request.number(), remaining, now)
                .begin();
    }

    public void abandon() {
        patience.cancel();
        ticket.release();
        dropTurn();
        QueueEntry queued = entry;
        if (queued != null) {
            queued.withdraw();
            whenOver(() -> queued.outcome().join().ifPresent(Slot::release));
        }
    }

    private void dropTurn() {
        if (turn != null) {
            turn.drop();
        }
    }
}
