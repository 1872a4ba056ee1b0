package dev.fusebox.internal.engine;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.bulkhead.Turn;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** A request that waits in the bulkhead's queue. It ends in exactly one of {@link #proceed} and {@link #abandon}. */
final class Queued implements Admission {
    private final Endpoint endpoint;
    private final CallOptions options;
    private final Ticket ticket;
    private final Turn turn;
    private final int number;
    private final long callStarted;
    private Timer patience = Timer.NONE;

    Queued(
            Endpoint endpoint,
            CallOptions options,
            Ticket ticket,
            Turn turn,
            int number,
            long callStarted,
            long maxWait) {
        this.endpoint = endpoint;
        this.options = options;
        this.ticket = ticket;
        this.turn = turn;
        this.number = number;
        this.callStarted = callStarted;
        try {
            patience = endpoint.environment.schedule(maxWait, turn::withdraw);
        } catch (RuntimeException | Error noTimer) {
            abandon();
            throw noTimer;
        }
    }

    /** Blocks while the admission is queued, and returns an attempt or a failure. */
    static Admission await(Admission admission) throws InterruptedException {
        if (!(admission instanceof Queued queued)) {
            return admission;
        }
        CountDownLatch over = new CountDownLatch(1);
        queued.whenOver(over::countDown);
        try {
            over.await();
        } catch (InterruptedException e) {
            queued.abandon();
            throw e;
        }
        return queued.proceed();
    }

    /** The task runs on whichever thread ends the wait, so it must be quick. */
    @SuppressWarnings("FutureReturnValueIgnored") // A turn never fails.
    void whenOver(Runnable task) {
        turn.outcome().thenRun(task);
    }

    /** Cuts the wait short. */
    void withdraw() {
        turn.withdraw();
    }

    /** Once the wait is over: an attempt, unless it ran out, or the breaker or an override has said no meanwhile. */
    Admission proceed() {
        patience.cancel();
        long now = endpoint.environment.nanos();
        Rules rules = endpoint.rules(now);
        long remaining = rules.remaining(callStarted, now);
        Optional<Slot> slot = turn.outcome().join();
        if (remaining <= 0 || rules.overrides.forcedOpen()) {
            abandon();
            return remaining <= 0 ? Failure.outOfTime(endpoint.name(), rules) : rules.rejectedForced();
        }
        if (slot.isEmpty()) {
            return Admission.bulkheadFull(rules, ticket, number, now);
        }
        Ticket current = ticket.isStale() ? rules.ticket(now) : ticket;
        if (current == null) {
            abandon();
            return rules.rejectedOpen();
        }
        return Attempt.begin(endpoint, slot.get(), rules, options, current, number, remaining, now);
    }

    void abandon() {
        patience.cancel();
        ticket.release();
        turn.withdraw();
        whenOver(() -> turn.outcome().join().ifPresent(Slot::release));
    }
}
