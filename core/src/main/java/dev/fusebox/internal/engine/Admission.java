package dev.fusebox.internal.engine;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.bulkhead.Slot;

/** The answer to a request for an attempt: go ahead, no, or wait. Every kind of call enters the engine here. */
sealed interface Admission permits Attempt, Outcome, QueuedAttempt {

    /** Passes the overrides, the breaker and the bulkhead, in that order. It never blocks. Attempts count from 1. */
    static Admission request(Endpoint endpoint, CallOptions options, int number, long callStarted, long now) {
        Pipeline rules = endpoint.rules(now);
        if (rules.unusual) {
            rules = rules.overflow && number == 1 ? endpoint.calledAsOverflow(now) : rules;
            if (rules.overrides.rejects(endpoint.environment)) {
                return rules.rejectedForced();
            }
        }
        long remaining = rules.remaining(callStarted, now);
        if (remaining <= 0) {
            return Outcome.outOfTime(endpoint.name(), rules);
        }
        Ticket ticket = rules.ticket(now);
        if (ticket == null && !rules.rejectsAll(now)) {
            ticket = CallNesting.sharedTrial(endpoint);
        }
        if (ticket == null) {
            return rules.rejectedOpen();
        }
        Bulkhead gate = rules.gate;
        if (gate == null) {
            gate = options.isolated() ? endpoint.isolation() : endpoint.attempts;
        }
        Slot slot = gate.tryAcquire();
        if (slot != null) {
            return Attempt.begin(endpoint, slot, rules, options, ticket, number, remaining, now);
        }
        QueueEntry entry = rules.maxWait > 0 && options.mayQueue() ? gate.enqueue() : null;
        if (entry == null) {
            return bulkheadFull(rules, ticket, number, now);
        }
        return new QueuedAttempt(
                endpoint, options, ticket, entry, number, callStarted, Math.min(rules.maxWait, remaining));
    }

    static Outcome bulkheadFull(Pipeline rules, Ticket ticket, int number, long now) {
        if (rules.shadow != null) {
            rules.shadow.bulkheadRejected(number, rules.overrides.forcedClosed(), now);
        }
        boolean countedAsItsLastAttempt = number > 1 && rules.counting.perCall();
        if (rules.counting.bulkheadRejections() && !countedAsItsLastAttempt) {
            rules.meter.heldAgainstBreaker(BulkheadFullException.class);
            ticket.record(true, false, now);
        } else {
            ticket.release();
        }
        return rules.rejectedFull();
    }
}
