package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The circuits that instances have used. */
@Singleton
public class KnownCircuits {

    private final Circuits circuits;

    KnownCircuits(Circuits circuits) {
        this.circuits = circuits;
    }

    public List<CircuitName> busiestFirst() {
        return circuits.survey().stream()
                .sorted(Comparator.comparingDouble(circuit -> -circuit.rates().calls()))
                .map(circuit -> circuit.counted().name())
                .toList();
    }

    public static Stream<CircuitName> within(Scope scope, List<CircuitName> circuits) {
        return circuits.stream()
                .filter(circuit ->
                        scope.reachesService(circuit.service()) && scope.matchesEndpoint(circuit.endpoint()));
    }
}
