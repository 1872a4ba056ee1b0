package dev.fusebox.internal.observe;

import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.CallEvent;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the observers of one call. It is captured on the caller's thread, and used on any. A call that stays on that thread captures only
 * when it has something to tell, so its success costs the same with observers as without. No method throws.
 */
public interface CallEvents {
    /** In place of the attempt's number, for an event that has none. */
    int NO_ATTEMPT = 0;

    CallEvents UNOBSERVED = new CallEvents() {};

    /** It allocates nothing if nobody wants the events. */
    static CallEvents capture(Endpoint endpoint) {
        Consumer<CallEvent> observers = CapturedObservers.capture(endpoint.callObservers());
        return observers == null ? UNOBSERVED : new ObservedCall(endpoint, observers);
    }

    /** Tells of the answer to a request for an attempt, if that is a rejection. */
    default void refused(@Nullable Admission admission, int attempt) {
        if (admission instanceof Outcome outcome) {
            rejected(outcome.ending(), attempt);
        }
    }

    /** An ending that is no rejection is not told. */
    default void rejected(Counter ending, int attempt) {}

    default void retrying(Pipeline pipeline, int nextAttempt, long delayNanos, Outcome failure) {}

    default void hedged(Attempt hedge) {}

    default void hedgeWon(Pipeline pipeline, int attempt) {}

    /** Reads the attempt now, before it is used again. The result tells of it, so that no observer runs on the timer's thread. */
    default Runnable timeoutOf(Attempt attempt) {
        return () -> {};
    }

    default void fellBack(Outcome failure) {}

    default void drilled(Pipeline pipeline, Injection injection, int attempt) {}
}
