package dev.fusebox.internal.traffic;

/** What is counted for each endpoint. A call makes any number of attempts, so the two are never added together. */
public enum Counter {
    SUCCESSES(Kind.CALL_RAN),
    FAILURES(Kind.CALL_RAN),
    IGNORED(Kind.CALL_RAN),
    REJECTED_OPEN(Kind.CALL_REJECTED),
    REJECTED_FORCED(Kind.CALL_REJECTED),
    REJECTED_BULKHEAD(Kind.CALL_REJECTED),
    REJECTED_TIMEOUT(Kind.CALL_REJECTED),
    REJECTED_RATE_LIMIT(Kind.CALL_REJECTED),
    ATTEMPTS(Kind.ATTEMPT),
    RETRIES(Kind.ATTEMPT),
    HEDGES(Kind.ATTEMPT),
    /** Hedges that succeeded before the attempt that they ran beside. */
    HEDGE_WINS(Kind.ATTEMPT),
    TIMEOUTS(Kind.ATTEMPT),
    SLOW(Kind.ATTEMPT),
    /** Attempts that a rate limit would have rejected or delayed, if it did not only observe. */
    OVER_RATE_LIMIT(Kind.ATTEMPT),
    /** Attempts that a drill has delayed or failed. */
    DRILL_ATTEMPTS(Kind.ATTEMPT),
    FALLBACKS(Kind.ABOUT_CALL),
    /** Of the failures, those that a drill caused. */
    DRILL_FAILURES(Kind.ABOUT_CALL),
    /** Of the calls that the breaker rejected, those after a drill had opened it. */
    DRILL_REJECTIONS(Kind.ABOUT_CALL),
    /** The breaker went from closed to open. */
    TRIPS(Kind.TRANSITION),
    /** Its trials failed. */
    REOPENINGS(Kind.TRANSITION),
    /** Its trials passed. */
    RECOVERIES(Kind.TRANSITION),
    SHADOW_TRIPS(Kind.TRANSITION),
    /** Calls that the shadow would have rejected, whatever the live breaker did. */
    SHADOW_REJECTED(Kind.ABOUT_CALL),
    /** Those of them that ran, and succeeded. */
    SHADOW_REJECTED_SUCCESSES(Kind.ABOUT_CALL),
    /** Calls that the shadow would have let through and the live breaker rejected, so that it could not judge them. */
    SHADOW_UNSEEN(Kind.ABOUT_CALL);

    /** What one count stands for. Every call ends in exactly one counter of the first two kinds. */
    enum Kind {
        CALL_RAN,
        CALL_REJECTED,
        ABOUT_CALL,
        ATTEMPT,
        TRANSITION
    }

    final Kind kind;

    Counter(Kind kind) {
        this.kind = kind;
    }
}
