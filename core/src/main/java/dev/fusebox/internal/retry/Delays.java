package dev.fusebox.internal.retry;

import dev.fusebox.Backoff;
import dev.fusebox.RetryPolicy;

/** The five backoffs, in nanoseconds. Computed in doubles, which saturate where longs would wrap. */
public record Delays(Backoff backoff, long base, double multiplier, long max, double jitterPercent) {

    public static Delays of(RetryPolicy retry) {
        return new Delays(
                retry.backoff(),
                retry.baseDelay().toNanos(),
                retry.multiplier(),
                retry.maxDelay().toNanos(),
                retry.jitterPercent());
    }

    /**
     * The wait before a retry.
     *
     * @param retry which one, from 1
     * @param previous the wait before the last retry, or zero
     * @param random uniform from 0 to 1
     */
    public long before(int retry, long previous, double random) {
        double grown = base == 0 ? 0 : Math.min((double) max, base * Math.pow(multiplier, retry - 1.0));
        double jitter = 1 + (2 * random - 1) * jitterPercent / 100;
        double delay = switch (backoff) {
            case FIXED -> base * jitter;
            case EXPONENTIAL -> grown * jitter;
            case FULL_JITTER -> grown * random;
            case EQUAL_JITTER -> grown * (1 + random) / 2;
            case DECORRELATED_JITTER -> base + random * (3.0 * Math.max(previous, base) - base);
        };
        return Math.min((long) delay, max);
    }
}
