package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.ratelimit.RateLimiter;
import dev.fusebox.internal.traffic.Counter;

/**
 * The answer to a request for an attempt: go ahead, no, or wait. Blocking calls, asynchronous calls and permits all come through
 * {@link #request}, so this is where the stages are put in order. Outermost first:
 *
 * <ol>
 *   <li>the fallback, the retry and the {@linkplain HedgeAdmission hedge}, which the caller of {@code request} runs around it
 *   <li>the overrides, the total timeout, the breaker, the rate limit and the bulkhead, here
 *   <li>the attempt's timeout, which {@link Attempt#watch} starts
 *   <li>the drill, which {@link Attempt#inject} draws
 * </ol>
 */
public sealed interface Admission permits Attempt, Outcome, QueuedAttempt {
    /** It never blocks, and allocates nothing for an attempt that may go ahead. Attempts count from 1. */
    static Admission request(Endpoint endpoint, CallOptions options, int number, long callStarted, long now) {
        Pipeline pipeline = endpoint.pipeline(now);
        if (pipeline.unusual) {
            pipeline = pipeline.overflow && number == 1 ? endpoint.calledAsOverflow(now) : pipeline;
            if (pipeline.overrides.rejects(endpoint.environment)) {
                return Rejections.forced(pipeline);
            }
        }

        long remaining = pipeline.timeouts.remaining(callStarted, now);
        if (remaining <= 0) {
            return Rejections.outOfTime(pipeline);
        }

        Ticket ticket = pipeline.breaker.admit(now, pipeline.overrides.forcedClosed());
        if (ticket == null && !pipeline.rejectsAll(now)) {
            ticket = CallNesting.sharedTrial(endpoint);
        }
        if (ticket == null) {
            return Rejections.open(pipeline);
        }

        if (options.held()) {
            Slot extra = pipeline.bulkhead.admitting(false).acquireAnyway();
            return Attempt.in(endpoint, extra, pipeline, options, ticket, number, remaining, now)
                    .begin();
        }
        return limit(endpoint, pipeline, options, ticket, number, callStarted, remaining, now);
    }

    /** The rate limit and the bulkhead. As one method with the stages before them, it would be too long for the JIT to inline. */
    private static Admission limit(
            Endpoint endpoint,
            Pipeline pipeline,
            CallOptions options,
            Ticket ticket,
            int number,
            long callStarted,
            long remaining,
            long now) {
        RateLimitStage rateLimit = pipeline.rateLimit;
        RateLimiter turnFrom = rateLimit != null && rateLimit.limiter.tryTake(now) ? rateLimit.limiter : null;
        if (rateLimit != null && turnFrom == null) {
            if (!rateLimit.observeOnly) {
                return new AttemptRequest(endpoint, options, number, callStarted)
                        .awaitTurn(pipeline, rateLimit, ticket, remaining);
            }
            rateLimit.limiter.refuse();
            pipeline.meter.count(Counter.OVER_RATE_LIMIT);
        }
        Slot slot = pipeline.bulkhead.admitting(options.isolated()).tryAcquire();
        if (slot != null) {
            return Attempt.in(endpoint, slot, pipeline, options, ticket, number, remaining, now)
                    .begin();
        }
        return new AttemptRequest(endpoint, options, number, callStarted)
                .awaitSlot(pipeline, ticket, turnFrom == null ? null : turnFrom.postpone(now), remaining, now);
    }
}
