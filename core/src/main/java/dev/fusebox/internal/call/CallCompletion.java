package dev.fusebox.internal.call;

import dev.fusebox.FailedResultException;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.failure.ResultDeclinedException;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.traffic.Counter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a call's last outcome into what its caller gets. Every call leaves the engine here. */
final class CallCompletion {
    private CallCompletion() {}

    /** The events are null for a call that has stayed on this thread, which captures them only if a fallback runs. */
    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"}) // An outcome is the call's own T or X.
    static <T extends @Nullable Object, X extends Throwable> T deliver(
            Endpoint endpoint,
            @Nullable Object outcome,
            @Nullable Function<? super Exception, ? extends T> fallback,
            @Nullable CallEvents events)
            throws X {
        if (!(outcome instanceof Outcome failure)) {
            return (T) outcome;
        }
        conclude(endpoint, failure);
        if (fallback != null && failure.allowsFallback()) {
            return fallBack(endpoint, failure, fallback, events != null ? events : CallEvents.capture(endpoint));
        }
        failure.reachesCaller();
        if (failure.thrown() != null) {
            throw (X) failure.thrown();
        }
        return (T) failure.result();
    }

    /** Counts the end of a call. A success was counted by its attempt. */
    static void conclude(Endpoint endpoint, @Nullable Object outcome) {
        if (outcome instanceof Outcome failure && failure.ending() != Counter.SUCCESSES) {
            failure.countAsLast();
            endpoint.count(failure.ending());
            Throwable thrown = failure.thrown();
            if (failure.ending() == Counter.FAILURES && DrillMark.isOn(thrown)) {
                endpoint.count(Counter.DRILL_FAILURES);
            } else if (failure.ending() == Counter.REJECTED_OPEN && thrown != null && endpoint.isTrippedByDrill()) {
                DrillMark.add(thrown);
            }
        }
    }

    /** A fallback that throws the very exception that it was given has declined, and is not counted. */
    @SuppressWarnings({"unchecked", "NullAway", "ReferenceEquality"}) // The failed result is the call's own T.
    private static <T extends @Nullable Object> T fallBack(
            Endpoint endpoint, Outcome failure, Function<? super Exception, ? extends T> fallback, CallEvents events) {
        Exception cause = failure.thrown() instanceof Exception thrown
                ? thrown
                : new FailedResultException(endpoint.name(), failure.result());
        boolean declined = false;
        boolean handedOn = false;
        try {
            T substitute = fallback.apply(cause);
            handedOn = substitute == failure.result();
            DrillMark.servedByFallback(cause);
            return substitute;
        } catch (ResultDeclinedException e) {
            declined = true;
            handedOn = true;
            failure.reachesCaller();
            return (T) failure.result();
        } catch (Exception thrown) {
            declined = thrown == cause;
            failure.reachesCaller();
            throw thrown;
        } finally {
            if (!declined) {
                endpoint.meter().count(Counter.FALLBACKS);
                events.fellBack(failure);
            }
            if (!handedOn && failure.thrown() == null) {
                Outcome.discard(failure);
            }
        }
    }
}
