package dev.fusebox.internal.attempt;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.internal.breaker.OutcomeRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.traffic.Counter;

/** The outcome of an attempt that a stage has turned away. */
final class Rejections {
    private Rejections() {}

    static Outcome forced(Pipeline pipeline) {
        return Outcome.rejection(Counter.REJECTED_FORCED, pipeline.overrides.rejection());
    }

    static Outcome outOfTime(Pipeline pipeline) {
        return Outcome.rejection(Counter.REJECTED_TIMEOUT, pipeline.timeouts.rejection());
    }

    static Outcome open(Pipeline pipeline) {
        return Outcome.rejection(Counter.REJECTED_OPEN, pipeline.breaker.rejection());
    }

    /** It is no failure for the breaker, so a trial goes to another call. */
    static Outcome rateLimited(RateLimitStage rateLimit, Ticket ticket) {
        ticket.release();
        return Outcome.rejection(Counter.REJECTED_RATE_LIMIT, rateLimit.rejection());
    }

    /** The breaker has admitted the attempt by then, so its ticket is settled here. */
    static Outcome bulkheadFull(Pipeline pipeline, Ticket ticket, int number, long now) {
        if (pipeline.shadow != null) {
            pipeline.shadow.bulkheadRejected(number, pipeline.overrides.forcedClosed(), now);
        }
        OutcomeRules counting = pipeline.breaker.counting;
        boolean countedAsItsLastAttempt = number > 1 && counting.perCall();
        if (counting.bulkheadRejections() && !countedAsItsLastAttempt) {
            pipeline.meter.heldAgainstBreaker(BulkheadFullException.class);
            ticket.record(true, false, now);
        } else {
            ticket.release();
        }
        return Outcome.rejection(Counter.REJECTED_BULKHEAD, pipeline.bulkhead.rejection());
    }
}
