package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who answers for a circuit, and where its runbook is. Each comes from the most specific saved policy that has one. */
public record Ownership(@Nullable String owner, @Nullable String runbook) {
    public static Ownership of(CircuitName circuit, PolicyIndex saved) {
        return from(saved.matching(circuit.service(), circuit.endpoint()));
    }

    /** From the policies that name no service alone, which are those of the dependency's team. */
    public static Ownership fleetWide(CircuitName circuit, PolicyIndex saved) {
        return from(saved.matching(circuit.service(), circuit.endpoint())
                .filter(one -> one.policy().service().isEmpty()));
    }

    /** Takes what this one lacks from the other. */
    public Ownership or(Ownership other) {
        return new Ownership(owner == null ? other.owner : owner, runbook == null ? other.runbook : runbook);
    }

    private static Ownership from(Stream<VersionedPolicy> policies) {
        List<Policy> matching = policies.sorted(
                        Comparator.comparing(VersionedPolicy::scope, Scope.LEAST_SPECIFIC_FIRST.reversed()))
                .map(VersionedPolicy::policy)
                .toList();
        return new Ownership(first(matching, Policy::owner), first(matching, Policy::runbook));
    }

    private static @Nullable String first(List<Policy> policies, Function<Policy, Optional<String>> field) {
        return policies.stream()
                .map(field)
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
    }
}
