package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.internal.policy.Ports;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** One service's use of one dependency, over all its endpoints. */
public record Link(
        String service,
        String dependency,
        @Schema(description = "That of its worst circuit.") Circuit.Condition state,
        boolean failing,
        double callsPerSecond) {

    /** In the order of their worst circuits, if the circuits are worst first. */
    static List<Link> among(List<CircuitSummary> circuits) {
        return CircuitFilter.group(circuits.stream(), circuit -> List.of(circuit.service(), circuit.dependency()))
                .values()
                .stream()
                .map(own -> new Link(
                        own.get(0).service(),
                        own.get(0).dependency(),
                        own.get(0).state(),
                        own.stream().anyMatch(CircuitSummary::failing),
                        CircuitSummary.Rates.of(own).calls()))
                .toList();
    }

    /** Troubled ones first, then those that lead to a service in trouble, since that is where it spreads, and then the busiest. */
    static List<Link> mostTellingFirst(List<CircuitSummary> circuits) {
        List<CircuitSummary> troubled =
                circuits.stream().filter(CircuitSummary::troubled).toList();
        Set<List<String>> broken = troubled.stream()
                .map(one -> List.of(one.service(), one.dependency()))
                .collect(Collectors.toSet());
        Set<String> affected = troubled.stream()
                .flatMap(one -> Stream.of(one.service(), one.dependency()))
                .collect(Collectors.toSet());
        return among(circuits).stream()
                .sorted(Comparator.<Link, Boolean>comparing(
                                link -> !broken.contains(List.of(link.service, link.dependency)))
                        .thenComparing(link -> !affected.contains(link.dependency)
                                && !affected.contains(Ports.hostOf(link.dependency)))
                        .thenComparingInt(link -> -Math.getExponent(link.callsPerSecond)))
                .toList();
    }
}
