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
 * @param trippedByDrill some breakers are not closed, and drills opened all of those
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
        List<String> overrideIds,
        boolean trippedByDrill) {

    public CircuitName name() {
        return new CircuitName(service, endpoint);
    }

    Circuit.Condition state() {
        return instances.worst();
    }
}
