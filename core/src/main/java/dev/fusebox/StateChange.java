package dev.fusebox;

import java.time.Duration;
import java.util.Optional;

/**
 * A change in what {@link Guard#state} gives, so each one starts from the state that the one before it reached. What a
 * breaker does while an override hides it is not a change. Immutable; {@code toString} explains it in a sentence.
 * Fusebox provides the only implementation, and may add methods.
 */
public interface StateChange {
    /** Why a state changed. Later versions may add causes. */
    enum Cause {
        FAILURE_RATE,
        SLOW_RATE,
        COOL_DOWN_ENDED,
        TRIALS_PASSED,
        TRIALS_FAILED,
        /** A force-open or force-close began or ended. */
        OVERRIDE,
        RESET,
        BREAKER_REMOVED,
        /** The service's instances have decided it together, under {@code scope: fleet}. */
        FLEET,
        /** The service has changed it through another library, such as Resilience4j. */
        BY_SERVICE
    }

    String endpoint();

    CircuitState from();

    CircuitState to();

    Cause cause();

    /** Whether a drill opened the breaker. It is also true of the changes that follow, up to the closing. */
    boolean drill();

    /** How many calls were judged: those in the window, or the trials. Zero for a cause that judges none. */
    long calls();

    /** How many of {@link #calls} failed. */
    long failures();

    /** How many of {@link #calls} were slow, whether or not they failed. */
    long slowCalls();

    /** The time until the next trial, if the breaker has just opened. */
    Optional<Duration> openFor();
}
