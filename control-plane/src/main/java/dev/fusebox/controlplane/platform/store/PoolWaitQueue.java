package dev.fusebox.controlplane.platform.store;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for a pooled connection, served in order of arrival. It replaces the four methods that the pool calls,
 * for the reason that {@link PoolTimeoutFix} gives.
 *
 * <p>Whoever takes a waiter off the list decides whether it is served or has given up.
 */
final class PoolWaitQueue<E> extends LinkedTransferQueue<E> {
    private final Queue<BlockingQueue<E>> waiters = new ConcurrentLinkedQueue<>();

    /** A waiter that is served just as it is interrupted passes what it got to the next. */
    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        BlockingQueue<E> waiter = new ArrayBlockingQueue<>(1);
        waiters.add(waiter);
        try {
            E given = waiter.poll(timeout, unit);
            return given != null || waiters.remove(waiter) ? given : waiter.take();
        } catch (InterruptedException e) {
            if (!waiters.remove(waiter)) {
                tryTransfer(waiter.take());
            }
            throw e;
        }
    }

    @Override
    public boolean tryTransfer(E element) {
        BlockingQueue<E> first = waiters.poll();
        return first != null && first.offer(element);
    }

    @Override
    public boolean hasWaitingConsumer() {
        return !waiters.isEmpty();
    }

    @Override
    public int getWaitingConsumerCount() {
        return waiters.size();
    }
}
