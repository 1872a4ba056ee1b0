package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.policy.VersionedPolicy;
import org.jspecify.annotations.Nullable;

/** A breaker changed state. The period is the one that it entered. */
public record Transition(
        CircuitState from,
        Period period,
        Cause cause,
        VersionedPolicy policy,
        @Nullable Evidence evidence) {

    /** Why. The protocol carries these names. */
    public enum Cause {
        FAILURE_RATE,
        SLOW_RATE,
        COOL_DOWN_ENDED,
        TRIALS_PASSED,
        TRIALS_FAILED,
        FORCE_OPEN_ENDED,
        RESET,
        BREAKER_REMOVED,
        /** The fleet's verdict, which the control plane has on its timeline already, and so is not sent. */
        FLEET,
        /** The service's code, or its own library's breaker for a reason that the counts do not show. */
        BY_SERVICE
    }
}
