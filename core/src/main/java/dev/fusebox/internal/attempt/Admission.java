package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;

/**
 * The answer to a request for an attempt: go ahead, no, or wait. Blocking calls, asynchronous calls and permits all come through
 * {@link #request}, so this is where the stages are put in order. Outermost first:
 *
 * <ol>
 *   <li>the fallback and the retry, which the caller of {@code request} runs around it
 *   <li>the overrides, the total timeout, the breaker and the bulkhead, here
 *   <li>the attempt's timeout, which {@link Attempt#watch} starts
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

        Bulkhead bulkhead = pipeline.bulkhead.admitting(options.isolated());
        Slot slot = bulkhead.tryAcquire();
        if (slot != null) {
            return Attempt.begin(endpoint, slot, pipeline, options, ticket, number, remaining, now);
        }
        long maxWait = options.mayQueue() ? Math.min(pipeline.bulkhead.maxWait, remaining) : 0;
        QueueEntry entry = maxWait > 0 ? bulkhead.enqueue() : null;
        return entry == null
                ? Rejections.bulkheadFull(pipeline, ticket, number, now)
                : new QueuedAttempt(endpoint, options, ticket, entry, number, callStarted, maxWait);
    }
}
