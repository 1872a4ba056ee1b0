package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.reporting.fleet.CodeDefaults;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Resolves a circuit's policy as its agents do, from what is saved and from the defaults in the service's code. */
@Singleton
class EffectivePolicies {
    /** A policy that matches. */
    public record Source(
            @Schema(ref = "Policy") Map<String, Object> policy,

            @Schema(description = "0 for a default from code.")
            long version,

            @Schema(description = "Those that it sets or switches off, and no more specific policy does.")
            List<String> sections) {}

    private final Policies policies;
    private final CodeDefaults defaults;

    EffectivePolicies(Policies policies, CodeDefaults defaults) {
        this.policies = policies;
        this.defaults = defaults;
    }

    List<Source> of(CircuitName circuit) {
        List<VersionedPolicy> candidates = new ArrayList<>(policies.matching(circuit.endpoint()));
        candidates.addAll(defaults.of(circuit.service()));
        Set<String> decided = new HashSet<>();
        List<Source> sources = new ArrayList<>();
        for (VersionedPolicy match : new PolicySet(circuit.service(), candidates).matching(circuit.endpoint())) {
            Map<String, Object> fields = match.policy().toMap();
            List<String> sections = fields.keySet().stream()
                    .filter(name -> fields.get(name) instanceof Map<?, ?> && !decided.contains(name))
                    .toList();
            decided.addAll(sections);
            sources.add(new Source(fields, match.version(), sections));
        }
        return sources;
    }
}
