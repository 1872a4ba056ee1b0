package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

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
    boolean tryAcquire(Supplier<BulkheadPolicy> latest) {
        lock.lock();
        try {
            BulkheadPolicy section = latest.get();
            wakeIfRoom(section);
            boolean admitted = hasRoom(section, waiting) || (waiting < section.maxQueue() && await(latest));
            held += admitted ? 1 : 0;
            wakeIfRoom(latest.get());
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

    /** Those who wait go first. */
    private boolean hasRoom(BulkheadPolicy section, int ahead) {
        return !section.enabled() || (long) running() + ahead < section.maxConcurrent();
    }

    /** A raised limit frees places with no release. Each waiter that takes one wakes the next. */
    private void wakeIfRoom(BulkheadPolicy section) {
        if (waiting > 0 && hasRoom(section, 0)) {
            freed.signal();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private boolean await(Supplier<BulkheadPolicy> latest) {
        boolean first = waiting++ == 0;
        try {
            for (long left = latest.get().maxWait().toNanos(); !first || !hasRoom(latest.get(), 0); first = true) {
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
