package dev.fusebox.internal.adaptive;

/**
 * One move of an adaptive limit, and the calls behind it. Times are in nanoseconds.
 *
 * @param latency the mean of the successes
 * @param overloads the timeouts and 429s
 */
public record LimitChange(
        Cause cause, int from, int to, long at, long successes, long overloads, double latency, double baseline) {

    /** Why. The protocol carries these names. */
    public enum Cause {
        /** Latency was too far above the baseline. */
        QUEUEING,
        /** Calls timed out or got 429. */
        OVERLOAD,
        /** All of them did. */
        NO_ANSWER,
        /** Latency was near the baseline. */
        NO_QUEUE,
        /** A cut did not lower latency, so the dependency is slower but not overloaded. */
        SLOWER_BASELINE,
        /** A probe found that the dependency is faster with fewer calls. */
        FASTER_BASELINE,
        /** The limit has held no call back for a while. */
        NOT_REACHED
    }
}
