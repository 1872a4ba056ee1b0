package dev.fusebox.internal.endpoint;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Period;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint at one moment.
 *
 * @param period the breaker's own, whatever an override says; null with no breaker
 * @param forced the state that an override imposes on every call, which a partial force-open does not
 * @param force the force override that wins, a partial one too
 * @param declared the numbers of another library's decorators, if its calls run through those
 */
public record EndpointStatus(
        @Nullable Period period,
        @Nullable CircuitState forced,
        @Nullable ActiveOverride force,
        ResolvedPolicy policy,
        @Nullable VersionedPolicy declared,
        boolean trippedByDrill) {

    /** Overrides included. */
    public CircuitState state() {
        if (forced != null) {
            return forced;
        }
        return period == null ? CircuitState.CLOSED : period.state();
    }
}
