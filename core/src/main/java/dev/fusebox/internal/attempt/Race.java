package dev.fusebox.internal.attempt;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of an attempt and its hedge speaks for the call. The first that does not fail does, or else the last to fail. The
 * other has lost, unless it had failed by then, and counts as nothing. Thread-safe.
 */
@SuppressWarnings("ReferenceEquality") // Handles are told apart by identity.
public final class Race {
    /** What an attempt's end comes to. */
    enum Place {
        DECIDES,
        FAILED_FIRST,
        LOST
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final AttemptHandle first;
    private volatile @Nullable AttemptHandle hedge;
    private volatile @Nullable AttemptHandle decider;
    private @Nullable AttemptHandle failedFirst;

    public Race(AttemptHandle first) {
        this.first = first;
        first.race = this;
    }

    /**
     * Asks for the hedge, unless the first attempt has ended or may not be repeated. That one cannot end meanwhile, or it might leave
     * the call to a hedge that is then refused.
     */
    public @Nullable Attempt admitHedge(Supplier<@Nullable Attempt> admission, CallNesting nesting) {
        lock.lock();
        try {
            Attempt attempt = decider == null && hedge == null && !first.forbidsRetry() ? admission.get() : null;
            if (attempt != null) {
                AttemptHandle handle = attempt.newHandle(nesting.outer());
                handle.race = this;
                hedge = handle;
            }
            return attempt;
        } finally {
            lock.unlock();
        }
    }

    public @Nullable AttemptHandle hedge() {
        return hedge;
    }

    /** For an attempt that has ended in any way, or commits. If it decides, the other is cancelled. */
    public boolean isDecidedBy(AttemptHandle handle) {
        if (arrive(handle, false) != Place.DECIDES) {
            return false;
        }
        AttemptHandle other = handle == first ? hedge : first;
        if (other != null) {
            if (other.forbidsRetry() && other == failedFirst) {
                handle.forbidRetry();
            }
            other.cancel();
        }
        return true;
    }

    boolean isLostBy(AttemptHandle handle) {
        AttemptHandle won = decider;
        return won != null && won != handle;
    }

    /** An attempt that asks again gets the same place. */
    Place arrive(AttemptHandle handle, boolean failed) {
        lock.lock();
        try {
            if (handle == failedFirst) {
                return Place.FAILED_FIRST;
            }
            if (decider == null && failed && hedge != null && failedFirst == null) {
                failedFirst = handle;
                return Place.FAILED_FIRST;
            }
            decider = decider == null ? handle : decider;
            return decider == handle ? Place.DECIDES : Place.LOST;
        } finally {
            lock.unlock();
        }
    }
}
