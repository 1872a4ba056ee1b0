package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.hedge.HedgeStage;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.traffic.Counter;
import org.jspecify.annotations.Nullable;

/** Admits a hedge only where every stage has room for it at once. One that is refused is no rejection, and is not counted. */
public final class HedgeAdmission {
    private HedgeAdmission() {}

    /** The number is that of the attempt which it runs beside. */
    public static @Nullable Attempt request(Endpoint endpoint, CallOptions options, int number, long callStarted) {
        long now = endpoint.environment.nanos();
        Pipeline pipeline = endpoint.pipeline(now);
        HedgeStage hedge = pipeline.hedge;
        long remaining = pipeline.timeouts.remaining(callStarted, now);
        if (hedge == null
                || pipeline.overrides.noRetries()
                || pipeline.overrides.rejectedPercent() > 0
                || remaining <= 0) {
            return null;
        }
        Ticket ticket = pipeline.breaker.admitIfClosed(now);
        if (ticket == null || !hedge.trySpend()) {
            return null;
        }
        Slot slot = takePlace(pipeline, options, now);
        if (slot == null) {
            hedge.refund();
            return null;
        }
        pipeline.meter.count(Counter.HEDGES);
        return Attempt.in(endpoint, slot, pipeline, options, ticket, number, remaining, now);
    }

    private static @Nullable Slot takePlace(Pipeline pipeline, CallOptions options, long now) {
        RateLimitStage rateLimit = pipeline.rateLimit;
        boolean hasTurn = rateLimit != null && rateLimit.limiter.tryTake(now);
        if (rateLimit != null && !hasTurn && !rateLimit.observeOnly) {
            return null;
        }
        Slot slot = pipeline.bulkhead.admitting(options.isolated()).tryAcquire();
        if (slot != null && (pipeline.retry == null || pipeline.retry.trySpend(now))) {
            return slot;
        }
        if (slot != null) {
            slot.release();
        }
        if (rateLimit != null && hasTurn) {
            rateLimit.limiter.postpone(now).drop();
        }
        return null;
    }
}
