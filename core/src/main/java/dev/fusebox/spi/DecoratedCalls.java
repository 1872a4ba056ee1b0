package dev.fusebox.spi;

import org.jspecify.annotations.Nullable;

/**
 * Counts the calls of a {@link DecoratedEndpoint}. An attempt that runs is told once, and each call that does not succeed is also given
 * an {@link Ending}. Times are in nanoseconds. Fusebox may add methods.
 */
public interface DecoratedCalls {
    /** How a call has ended, other than in success. */
    enum Ending {
        FAILURE,
        /** A failure that {@link DecoratedCalls#isCausedByDrill}. */
        DRILL_FAILURE,
        /** It ran, and counts as neither a success nor a failure. */
        IGNORED,
        CIRCUIT_OPEN,
        FORCED_OPEN,
        BULKHEAD_FULL,
        RATE_LIMITED
    }

    /** An attempt has succeeded, and so has its call. */
    void succeeded(long nanos);

    /** The exception is null for a bad result, and the time 0 if it is not known. */
    void attemptFailed(@Nullable Throwable thrown, long nanos);

    /** Whether a failure is an injected one, or a timeout after this long that a drill's delay would explain. */
    boolean isCausedByDrill(@Nullable Throwable thrown, long nanos);

    void attemptIgnored();

    /** Besides its failure. */
    void attemptTimedOut();

    void ended(Ending ending);

    /** Tells each {@link CallObserver} of a rejection, on the thread that was refused. It counts nothing. */
    void publishRejection(Ending ending);

    /** Takes an ending back, for a call that may go on to a retry. */
    void retract(Ending ending);

    /** An attempt that ran will be followed by another. */
    void retried();

    /** So many calls are running at once. */
    void running(int calls);
}
