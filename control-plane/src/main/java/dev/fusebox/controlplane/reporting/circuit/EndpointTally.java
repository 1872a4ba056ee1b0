package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.CircuitState;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Adds up what a service's instances have reported of one endpoint. Those that no override holds count as closed. */
final class EndpointTally {
    /** An entry of an endpoint set. */
    record State(
            String endpoint,
            @Nullable CircuitState forced,
            @Nullable String overrideId,
            @Nullable String policy,
            long policyVersion,
            boolean observeOnly) {}

    private static final Comparator<Circuit.PolicyInUse> BY_NAME =
            Comparator.comparing(Circuit.PolicyInUse::name).thenComparing(Circuit.PolicyInUse::version);

    private final Set<Circuit.PolicyInUse> policies = new TreeSet<>(BY_NAME);
    private final Set<String> overrideIds = new TreeSet<>();
    private int unforced;
    private int forcedOpen;
    private int forcedClosed;
    private int unknown;
    private int observing;

    void add(State state, boolean reachable, int instances) {
        if (!reachable) {
            unknown += instances;
            return;
        }
        unforced += state.forced() == null ? instances : 0;
        forcedOpen += state.forced() == CircuitState.OPEN ? instances : 0;
        forcedClosed += state.forced() == CircuitState.CLOSED ? instances : 0;
        observing += state.observeOnly() ? instances : 0;
        if (state.policy() != null) {
            policies.add(new Circuit.PolicyInUse(state.policy(), state.policyVersion()));
        }
        if (state.overrideId() != null) {
            overrideIds.add(state.overrideId());
        }
    }

    CircuitInstances asClosed(String service, String endpoint) {
        return new CircuitInstances(
                service,
                endpoint,
                new Circuit.StateCounts(unforced, 0, 0, forcedOpen, forcedClosed, unknown),
                null,
                null,
                0,
                observing > 0 && observing == unforced + forcedOpen + forcedClosed,
                List.copyOf(policies),
                List.copyOf(overrideIds),
                false);
    }
}
