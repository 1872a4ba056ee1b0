package dev.fusebox.internal.hedge;

import java.util.concurrent.atomic.AtomicLong;

/** Keeps an endpoint's hedges within a share of its calls. Each call earns that share of a hedge. Thread-safe. */
final class HedgeBudget {
    private static final long ONE = 1_000_000;

    /** Enough for slow calls that come close together, and too little to matter when all are slow. */
    private static final long MOST_SAVED = 10 * ONE;

    private final AtomicLong saved = new AtomicLong();

    void earn(double share) {
        if (saved.get() < MOST_SAVED) {
            long earned = (long) (share * ONE);
            saved.updateAndGet(before -> Math.min(MOST_SAVED, before + earned));
        }
    }

    boolean trySpend() {
        return saved.getAndUpdate(before -> before >= ONE ? before - ONE : before) >= ONE;
    }

    void refund() {
        saved.addAndGet(ONE);
    }
}
