package dev.fusebox.internal.events;

import dev.fusebox.StateChange;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One listener's changes, delivered one at a time. A thread is borrowed only while there are some. */
final class ListenerQueue {
    static final int CAPACITY = 10_000;

    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    private final ReentrantLock lock = new ReentrantLock();
    private final FairQueue<StateChange> waiting = new FairQueue<>();
    private final Consumer<? super StateChange> listener;
    private final Executor threads;
    private boolean delivering;
    private long dropped;
    private volatile boolean closed;

    ListenerQueue(Consumer<? super StateChange> listener, Executor threads) {
        this.listener = listener;
        this.threads = threads;
    }

    /** When it is full the noisiest endpoint loses its oldest, so that a listener that comes back ends up with every present state. */
    void post(StateChange change) {
        lock.lock();
        try {
            waiting.add(change.endpoint(), change);
            dropped += waiting.trimTo(CAPACITY, (lost, next) -> {});
            delivering = delivering || startDelivering();
        } finally {
            lock.unlock();
        }
    }

    void close() {
        closed = true;
    }

    private boolean startDelivering() {
        try {
            threads.execute(this::deliver);
            return true;
        } catch (OutOfMemoryError noThread) {
            // A call must not fail for a listener's sake. The next change tries again.
            return false;
        }
    }

    private void deliver() {
        for (StateChange change = next(); change != null && !closed; change = next()) {
            try {
                listener.accept(change);
            } catch (Throwable t) {
                LOG.log(Level.WARNING, "A listener threw an exception on: " + change, t);
            }
            Thread.interrupted();
        }
    }

    private @Nullable StateChange next() {
        long missed;
        StateChange change;
        lock.lock();
        try {
            missed = dropped;
            dropped = 0;
            change = waiting.poll();
            delivering = change != null;
        } finally {
            lock.unlock();
        }
        if (missed > 0) {
            LOG.log(Level.WARNING, "A listener was too slow, and has missed " + missed + " changes of state");
        }
        return change;
    }
}
