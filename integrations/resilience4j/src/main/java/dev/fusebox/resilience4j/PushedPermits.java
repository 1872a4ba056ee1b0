package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Admits calls under a pushed bulkhead section. Those that the stock bulkhead admitted earlier count against the limit too. Its own
 * limit is left alone, since lowering that blocks until enough calls have ended.
 *
 * <p>The lock is only for waiting. A waiter is counted before it looks for room, and a release makes room before it looks for waiters,
 * so one of the two sees the other.
 */
final class PushedPermits {
    private record Limit(BulkheadPolicy section, int calls) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition freed = lock.newCondition();
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicInteger waiting = new AtomicInteger();
    private final IntSupplier heldOfStock;
    private final Supplier<Optional<BulkheadPolicy>> latest;
    private final IntSupplier adaptiveLimit;
    private volatile @Nullable Limit limit;

    PushedPermits(IntSupplier heldOfStock, Supplier<Optional<BulkheadPolicy>> latest, IntSupplier adaptiveLimit) {
        this.adaptiveLimit = adaptiveLimit;
        this.heldOfStock = heldOfStock;
        this.latest = latest;
    }

    int running() {
        return held.get() + heldOfStock.getAsInt();
    }

    /** Those who wait go first. An interrupt ends the wait, and stays set. */
    boolean tryAcquire(BulkheadPolicy section) {
        if (!take(section, waiting.get())) {
            return !section.maxWait().isZero() && await(section);
        }
        wakeNext();
        return true;
    }

    /** Returns false if none of its permits is out. Which call had which is not known, and makes no difference to the sum. */
    boolean release() {
        boolean own = held.get() > 0 && held.getAndUpdate(out -> Math.max(0, out - 1)) > 0;
        if (own) {
            wakeNext();
        }
        return own;
    }

    /** A raised limit makes room with no release, so each call that is admitted wakes the next too.  */
    void wakeNext() {
        if (waiting.get() > 0) {
            lock.lock();
            try {
                freed.signal();
            } finally {
                lock.unlock();
            }
        }
    }

    private boolean take(BulkheadPolicy section, int ahead) {
        long room = (long) limitOf(section) - heldOfStock.getAsInt() - ahead;
        for (int out = held.get(); out < room; out = held.get()) {
            if (held.compareAndSet(out, out + 1)) {
                return true;
            }
        }
        return false;
    }

    private boolean await(BulkheadPolicy section) {
        lock.lock();
        try {
            int ahead = waiting.getAndIncrement();
            if (ahead > 0 && running() < limitOf(section)) {
                freed.signal();
            }
            long left = ahead < section.maxQueue() ? section.maxWait().toNanos() : 0;
            while (!take(latest.get().orElse(section), ahead)) {
                if (left <= 0) {
                    return false;
                }
                left = freed.awaitNanos(left);
                ahead = 0;
            }
            if (running() < limitOf(latest.get().orElse(section))) {
                freed.signal();
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.decrementAndGet();
            lock.unlock();
        }
    }

    /** A section's fields are looked up by name, which is too slow for each call. */
    @SuppressWarnings("ReferenceEquality")
    private int limitOf(BulkheadPolicy section) {
        Limit known = limit;
        if (known == null || known.section() != section) {
            known = new Limit(section, section.enabled() ? section.maxConcurrent() : Integer.MAX_VALUE);
            limit = known;
        }
        return Math.min(known.calls(), adaptiveLimit.getAsInt());
    }
}
