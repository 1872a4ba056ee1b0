package dev.fusebox.proof;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;

/** A transition as a plain value. The evidence is null unless calls were judged. */
record Change(CircuitState from, CircuitState to, Cause cause, long policyVersion, Evidence evidence) {
    static Change of(Transition transition) {
        return new Change(
                transition.from(),
                transition.period().state(),
                transition.cause(),
                transition.policy().version(),
                transition.evidence());
    }
}
