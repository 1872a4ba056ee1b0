package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/**
 * Admits calls under a pushed bulkhead section. Those that the stock bulkhead admitted earlier count against the limit too. Its own
 * limit is left alone, since lowering that blocks until enough calls have ended.
 */
final class PushedPermits {
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Condition freed = lock.newCondition();
    private final IntSupplier heldOfStock;
    private volatile int held;
    private volatile int waiting;

    PushedPermits(IntSupplier heldOfStock) {
        this.heldOfStock = heldOfStock;
    }

    int running() {
        return held + heldOfStock.getAsInt();
    }

    /** An interrupt ends the wait, and stays set. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    boolean tryAcquire(BulkheadPolicy section) {
        lock.lock();
        try {
            boolean free = !section.enabled() || (waiting == 0 && running() < section.maxConcurrent());
            boolean admitted = free || (waiting < section.maxQueue() && await(section));
            held += admitted ? 1 : 0;
            return admitted;
        } finally {
            lock.unlock();
        }
    }

    /** Returns false if none of its permits is out. Which call had which is not known, and makes no difference to the sum. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    boolean release() {
        if (held == 0) {
            return false;
        }
        lock.lock();
        try {
            boolean own = held > 0;
            held -= own ? 1 : 0;
            freed.signal();
            return own;
        } finally {
            lock.unlock();
        }
    }

    void stockReleased() {
        if (waiting > 0) {
            lock.lock();
            try {
                freed.signal();
            } finally {
                lock.unlock();
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private boolean await(BulkheadPolicy section) {
        boolean first = waiting++ == 0;
        try {
            for (long left = section.maxWait().toNanos();
                    !first || running() >= section.maxConcurrent();
                    first = true) {
                if (left <= 0) {
                    return false;
                }
                left = freed.awaitNanos(left);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting--;
        }
    }
}
