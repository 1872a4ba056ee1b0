package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            List<String> sections,

            @Schema(
                    description =
                            "Whether these are the service's own Resilience4j numbers. A section that they lack has no decorator, and is not applied.")
            boolean declared) {}

    private final PolicyResolvers resolvers;

    EffectivePolicies(PolicyResolvers resolvers) {
        this.resolvers = resolvers;
    }

    List<Source> of(CircuitName circuit) {

        Set<String> decided = new HashSet<>();
        List<Source> sources = new ArrayList<>();
        PolicyResolver resolver = resolvers.of(List.of(circuit));
        Optional<VersionedPolicy> declared = resolver.declaredBy(circuit);
        for (VersionedPolicy match : resolver.matching(circuit)) {
            Map<String, Object> fields = match.policy().toMap();
            List<String> sections = fields.keySet().stream()
                    .filter(name -> fields.get(name) instanceof Map<?, ?> && !decided.contains(name))
                    .toList();
            decided.addAll(sections);
            sources.add(new Source(
                    fields,
                    match.version(),
                    sections,
                    declared.filter(match::equals).isPresent()));
        }
        return sources;
    }
}
