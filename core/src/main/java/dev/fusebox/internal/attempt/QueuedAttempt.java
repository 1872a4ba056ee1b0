package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.time.Environment.Timer;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** A request that waits in the bulkhead's queue. It ends in exactly one of {@link #proceed} and {@link #abandon}. */
public final class QueuedAttempt implements Admission {
    private final Endpoint endpoint;
    private final CallOptions options;
    private final Ticket ticket;
    private final QueueEntry entry;
    private final int number;
    private final long callStarted;
    private Timer patience = Timer.NONE;

    QueuedAttempt(
            Endpoint endpoint,
            CallOptions options,
            Ticket ticket,
            QueueEntry entry,
            int number,
            long callStarted,
            long maxWait) {
        this.endpoint = endpoint;
        this.options = options;
        this.ticket = ticket;
        this.entry = entry;
        this.number = number;
        this.callStarted = callStarted;
        try {
            patience = endpoint.environment.schedule(maxWait, entry::withdraw);
        } catch (RuntimeException | Error noTimer) {
            abandon();
            throw noTimer;
        }
    }

    /** Blocks while the admission is queued, and returns an attempt or a failure. */
    public static Admission await(Admission admission) throws InterruptedException {
        if (!(admission instanceof QueuedAttempt queued)) {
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
    @SuppressWarnings("FutureReturnValueIgnored") // An entry never fails.
    public void whenOver(Runnable task) {
        entry.outcome().thenRun(task);
    }

    /** Cuts the wait short. */
    public void withdraw() {
        entry.withdraw();
    }

    /** Once the wait is over: an attempt, unless it ran out, or the breaker or an override has said no meanwhile. */
    public Admission proceed() {
        patience.cancel();
        long now = endpoint.environment.nanos();
        Pipeline pipeline = endpoint.pipeline(now);
        long remaining = pipeline.timeouts.remaining(callStarted, now);
        Optional<Slot> slot = entry.outcome().join();
        if (remaining <= 0 || pipeline.overrides.forcedOpen()) {
            abandon();
            return remaining <= 0 ? Rejections.outOfTime(pipeline) : Rejections.forced(pipeline);
        }
        if (slot.isEmpty()) {
            return Rejections.bulkheadFull(pipeline, ticket, number, now);
        }
        Ticket current = ticket.isStale() ? pipeline.breaker.admit(now, pipeline.overrides.forcedClosed()) : ticket;
        if (current == null) {
            abandon();
            return Rejections.open(pipeline);
        }
        return Attempt.begin(endpoint, slot.get(), pipeline, options, current, number, remaining, now);
    }

    public void abandon() {
        patience.cancel();
        ticket.release();
        entry.withdraw();
        whenOver(() -> entry.outcome().join().ifPresent(Slot::release));
    }
}
