package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.ratelimit.TurnClaim;
import org.jspecify.annotations.Nullable;

/** A request for an attempt that the breaker has admitted, and that cannot start at once. It is queued if it may wait. */
record AttemptRequest(Endpoint endpoint, CallOptions options, int number, long callStarted) {
    Admission awaitTurn(Pipeline pipeline, RateLimitStage rateLimit, Ticket ticket, long remaining) {
        long maxWait = patience(rateLimit.maxWait, remaining);
        TurnClaim turn = maxWait > 0 ? rateLimit.limiter.enqueue(maxWait) : null;
        return turn == null
                ? Rejections.rateLimited(rateLimit, ticket)
                : new QueuedAttempt(this, ticket, pipeline, turn, null, maxWait);
    }

    /** The turn is null where no rate limit gave one. */
    Admission awaitSlot(Pipeline pipeline, Ticket ticket, @Nullable TurnClaim turn, long remaining, long now) {
        if (pipeline.bulkhead.adaptive != null) {
            pipeline.bulkhead.adaptive.full(now);
        }
        long maxWait = patience(pipeline.bulkhead.maxWait, remaining);
        QueueEntry entry =
                maxWait > 0 ? pipeline.bulkhead.admitting(options.isolated()).enqueue() : null;
        if (entry != null) {
            return new QueuedAttempt(this, ticket, pipeline, turn, entry, maxWait);
        }
        if (turn != null) {
            turn.drop();
        }
        return Rejections.bulkheadFull(pipeline, ticket, number, now);
    }

    private long patience(long maxWait, long remaining) {
        return options.mayQueue() ? Math.min(maxWait, remaining) : 0;
    }
}
