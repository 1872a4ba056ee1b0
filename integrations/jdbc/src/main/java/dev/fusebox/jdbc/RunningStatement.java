package dev.fusebox.jdbc;

import dev.fusebox.spi.AttemptContext;
import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Ends one execution of a statement when its attempt times out. It asks the server to cancel, and drops the connection if that
 * has not worked within the grace.
 *
 * <p>A cancel hits whatever the connection is running when it arrives. It never hits a later statement, because none is sent
 * once {@link #end} has been called, and {@code end} returns only when the last one has arrived or the connection is dropped.
 */
final class RunningStatement {
    /** A cancel that comes before its statement, or between two of a batch, does nothing. */
    private static final Duration CANCEL_EVERY = Duration.ofMillis(250);

    private static final Duration GRACE = Duration.ofSeconds(2);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final AttemptContext attempt;
    private final ServerSession session;
    private boolean ended;
    private boolean cancelling;
    private boolean dropped;

    private RunningStatement(AttemptContext attempt, ServerSession session) {
        this.attempt = attempt;
        this.session = session;
    }

    static RunningStatement start(AttemptContext attempt, ServerSession session) {
        RunningStatement running = new RunningStatement(attempt, session);
        // Each gets a thread of its own, since a cancel blocks if the server cannot be reached.
        attempt.onCancel(running::cancelUntilEnded);
        attempt.onCancel(running::dropUnlessEnded);
        return running;
    }

    /** The caller's thread calls this when the driver has returned. */
    void end() {
        lock.lock();
        try {
            ended = true;
            changed.signalAll();
            while (cancelling && !dropped) {
                changed.awaitUninterruptibly();
            }
            if (dropped) {
                attempt.forbidRetry();
                session.tellPoolOfDrop();
            }
        } finally {
            lock.unlock();
        }
    }

    private void cancelUntilEnded() {
        for (Duration pause = Duration.ZERO; beginCancelAfter(pause); pause = CANCEL_EVERY) {
            try {
                session.cancel();
            } finally {
                endCancel();
            }
        }
    }

    private boolean beginCancelAfter(Duration pause) {
        lock.lock();
        try {
            cancelling = staysFalse(() -> ended || dropped, pause);
            return cancelling;
        } finally {
            lock.unlock();
        }
    }

    private void endCancel() {
        lock.lock();
        try {
            cancelling = false;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** It drops under the lock, so that the connection cannot have gone back to the pool. */
    private void dropUnlessEnded() {
        lock.lock();
        try {
            if (staysFalse(() -> ended && !cancelling, GRACE)) {
                dropped = session.drop();
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    /** An interrupt ends the wait early. */
    private boolean staysFalse(BooleanSupplier condition, Duration time) {
        try {
            long left = time.toNanos();
            while (left > 0 && !condition.getAsBoolean()) {
                left = changed.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !condition.getAsBoolean();
    }
}
