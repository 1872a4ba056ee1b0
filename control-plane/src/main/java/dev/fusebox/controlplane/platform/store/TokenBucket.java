package dev.fusebox.controlplane.platform.store;

import java.util.function.LongSupplier;

/** It starts full, and fills again at a steady rate. */
public final class TokenBucket {
    private final double capacity;
    private final double perSecond;
    private final LongSupplier nanos;
    private double level;
    private long filled;

    public TokenBucket(double capacity, double perSecond, LongSupplier nanos) {
        this.capacity = capacity;
        this.perSecond = perSecond;
        this.nanos = nanos;
        level = capacity;
        filled = nanos.getAsLong();
    }

    /** Takes all or nothing, and must leave so much. To leave less than nothing is to borrow. */
    public synchronized boolean take(double amount, double leaving) {
        long now = nanos.getAsLong();
        level = Math.min(capacity, level + (now - filled) / 1e9 * perSecond);
        filled = now;
        if (level - amount < leaving) {
            return false;
        }
        level -= amount;
        return true;
    }
}
