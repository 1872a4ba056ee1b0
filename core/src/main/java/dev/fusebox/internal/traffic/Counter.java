package dev.fusebox.internal.traffic;

/** What is counted for each endpoint. Every call ends in exactly one of the first seven. */
public enum Counter {
    SUCCESSES,
    FAILURES,
    IGNORED,
    REJECTED_OPEN,
    REJECTED_FORCED,
    REJECTED_BULKHEAD,
    REJECTED_TIMEOUT,
    ATTEMPTS,
    RETRIES,
    TIMEOUTS,
    SLOW,
    FALLBACKS
}
