package dev.fusebox;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/**
 * What has been done with one endpoint since its first guard was made. The counts only grow, so a rate is the difference
 * of two readings. They are read while calls go on, and may be a few calls apart from each other. Immutable. Fusebox
 * provides the only implementation, and may add methods.
 *
 * <p>Every call ends in exactly one of {@link #successes}, {@link #failures}, {@link #ignored} and {@link #rejections}.
 */
public interface Statistics {
    /** Why a call was not made. Later versions may add causes. */
    enum Rejection {
        /** The breaker was open, out of trials, or ramping up. */
        OPEN,
        /** A force-open. */
        FORCED,
        BULKHEAD,
        /** The total timeout ran out while the call waited for a turn or in the bulkhead's queue. */
        TIMEOUT,
        RATE_LIMIT
    }

    /** How long attempts took, in buckets that are at most a quarter wider than the one before. */
    interface Latency {
        long count();

        Duration total();

        /** The count of each bucket that has any, by the time at which the bucket ends. */
        SortedMap<Duration, Long> buckets();

        /** The time that this percentage of the attempts stayed within, from 0 to 100. Empty if there were none. */
        Optional<Duration> percentile(double percent);
    }

    String endpoint();

    CircuitState state();

    long successes();

    long failures();

    /** Calls whose outcome was ignored, and those that were interrupted or cancelled. */
    long ignored();

    long rejections();

    long rejections(Rejection cause);

    /** Attempts that have started, retries and hedges included. */
    long attempts();

    long retries();

    /** Second attempts that ran beside a first. */
    long hedges();

    /** Hedges that succeeded before the attempt that they ran beside. */
    long hedgeWins();

    /** Attempts that a drill has delayed or failed. */
    long drillAttempts();

    /** Of the failures and the breaker's rejections, those that a drill caused. */
    long callsLostToDrills();

    /** Attempts that timed out. */
    long timeouts();

    /** Attempts that took longer than the breaker's {@code slowAfter}. */
    long slowAttempts();

    /** Attempts that a rate limit with {@code observeOnly} would have rejected or delayed. */
    long attemptsOverRateLimit();

    long fallbacks();

    /** Attempts of this endpoint that are running now. */
    int running();

    /** Calls in its bulkhead's queue now. For a shared bulkhead, those of the other endpoints too. */
    int queued();

    /** How many calls its bulkhead lets run at once now. An adaptive one moves. Empty with no bulkhead. */
    OptionalInt bulkheadLimit();

    Latency successLatency();

    Latency failureLatency();
}
