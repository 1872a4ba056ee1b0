package dev.fusebox.spi;

import dev.fusebox.Statistics;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** Something that Fusebox has done to one call. Immutable. Fusebox provides the only implementation, and may add methods. */
public interface CallEvent {
    /** Later versions may add kinds. */
    enum Kind {
        /** An attempt was turned away. If it was a retry, the caller gets the failure before it. */
        REJECTION,
        /** An attempt has failed, and the wait for the next begins. */
        RETRY,
        /** A second attempt has started beside a slow one. */
        HEDGE,
        /** The second attempt has succeeded first. */
        HEDGE_WIN,
        /** An attempt has run out of time. */
        TIMEOUT,
        /** A fallback has run, and has not declined. */
        FALLBACK,
        /** A drill delays an attempt. */
        INJECTED_DELAY,
        /** A drill fails an attempt. */
        INJECTED_FAILURE
    }

    Kind kind();

    String endpoint();

    /**
     * The name of the policy whose section has decided it, or none for a limit that no policy has set. Where no section decides, as
     * under an override, it is the endpoint's most specific policy.
     */
    Optional<String> policy();

    /** That policy's version. It is 0 for a default from code or from the defaults file, and with no policy. */
    long policyVersion();

    /** The attempt, counted from 1. A retry has the number of the attempt to come, and a hedge that of the one beside it. */
    OptionalInt attempt();

    /** Why it was rejected. A fallback after a rejection has this too. */
    Optional<Statistics.Rejection> rejection();

    /** A retry's wait, a timeout's limit or a drill's delay. */
    Optional<Duration> duration();

    /** What a retry or a fallback follows, unless that was a result which was judged a failure. */
    Optional<Throwable> cause();

    /** The id of the force-open or the drill behind it. */
    Optional<String> overrideId();

    /** Whether it is a drill's doing, directly or through the failure or the open breaker that the drill has caused. */
    boolean drill();
}
