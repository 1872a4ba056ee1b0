package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.DecisionScope;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.ResolvedPolicy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Equal for the circuits whose attempts count against one rate limit.
 *
 * @param service null for a limit of the fleet
 * @param endpoint null for a shared limit
 */
record LimitKey(
        String policy,
        boolean fromCode,
        @Nullable String service,
        @Nullable String endpoint) {
    /** Empty where no limit rejects anything. */
    static Optional<LimitKey> of(CircuitName circuit, ResolvedPolicy policy) {
        return Optional.ofNullable(policy.rateLimit())
                .filter(limit -> !limit.section().observeOnly())
                .map(limit -> new LimitKey(
                        limit.source().name(),
                        limit.source().isFromCode(),
                        limit.section().scope() == DecisionScope.FLEET ? null : circuit.service(),
                        limit.section().shared() ? null : circuit.endpoint()));
    }

    boolean spansCircuits() {
        return service == null || endpoint == null;
    }
}
