package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.reporting.fleet.CodeDefaults;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The circuits that instances have used, and what a draft would mean for each. */
@Singleton
public class KnownCircuits {
    /** Stands for a draft among the saved versions. */
    public static final long DRAFT = Long.MAX_VALUE;

    private final Circuits circuits;
    private final Policies policies;
    private final CodeDefaults defaults;

    KnownCircuits(Circuits circuits, Policies policies, CodeDefaults defaults) {
        this.circuits = circuits;
        this.policies = policies;
        this.defaults = defaults;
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

    /** With the draft in place of the saved policy that has its name or its match. */
    public ResolvedPolicy resolve(CircuitName circuit, Policy draft) {
        List<VersionedPolicy> all = new ArrayList<>(policies.matching(circuit.endpoint()));
        all.removeIf(saved -> saved.name().equals(draft.name()) || saved.scope().equals(Scope.of(draft)));
        all.add(new VersionedPolicy(draft, DRAFT));
        return resolve(circuit, all);
    }

    public ResolvedPolicy resolve(CircuitName circuit) {
        return resolve(circuit, policies.matching(circuit.endpoint()));
    }

    private ResolvedPolicy resolve(CircuitName circuit, List<VersionedPolicy> saved) {
        List<VersionedPolicy> all = new ArrayList<>(saved);
        all.addAll(defaults.of(circuit.service()));
        return new PolicySet(circuit.service(), all).resolve(circuit.endpoint());
    }

    public static boolean isFromDraft(@Nullable Sourced<?> section) {
        return section != null && section.source().version() == DRAFT;
    }
}
