package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Finds the calls that any of some policies match now. */
@Singleton
public class PolicyReach {
    private static final int NAMED = 20;

    /** The calls that a change would reach. */
    @Schema(description = "The calls that the policies match now, as they are or as they would be.")
    public record Reach(
            int circuitCount,
            @Schema(description = "The first twenty.") List<String> services,
            int serviceCount,
            @Schema(description = "The first twenty.") List<String> endpoints,
            int endpointCount,
            double callsPerSecond) {}

    private final Circuits circuits;

    PolicyReach(Circuits circuits) {
        this.circuits = circuits;
    }

    public Reach of(List<Policy> policies) {
        PolicyIndex index = new PolicyIndex(policies.stream()
                .map(policy -> new VersionedPolicy(policy, PolicyResolver.DRAFT))
                .toList());
        List<CircuitSummary> matched = circuits.survey().stream()
                .filter(circuit -> index.matching(circuit.service(), circuit.endpoint())
                        .findAny()
                        .isPresent())
                .toList();
        Collection<String> services = Matches.services(matched);
        List<String> endpoints = matched.stream()
                .map(CircuitSummary::endpoint)
                .distinct()
                .sorted()
                .toList();
        return new Reach(
                matched.size(),
                services.stream().limit(NAMED).toList(),
                services.size(),
                endpoints.stream().limit(NAMED).toList(),
                endpoints.size(),
                CircuitSummary.Rates.of(matched).calls());
    }
}
