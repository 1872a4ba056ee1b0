package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.circuit.Circuit.PolicyInUse;
import dev.fusebox.controlplane.reporting.circuit.Circuit.StateCounts;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A circuit's instances, counted.
 *
 * @param lostWhileTripped those that cannot be reached, and whose breaker was not closed when they last could
 */
public record CircuitInstances(
        String service,
        String endpoint,
        StateCounts instances,
        @Nullable Instant since,
        @Nullable Instant nextTrialAt,
        int lostWhileTripped,
        boolean observeOnly,
        List<PolicyInUse> policies,
        List<String> overrideIds) {

    public CircuitName name() {
        return new CircuitName(service, endpoint);
    }

    Circuit.Condition state() {
        return instances.worst();
    }
}
