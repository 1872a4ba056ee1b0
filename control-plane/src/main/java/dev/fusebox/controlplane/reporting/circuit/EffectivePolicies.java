package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.traffic.CircuitName;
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

    private final PolicyResolvers resolvers;

    EffectivePolicies(PolicyResolvers resolvers) {
        this.resolvers = resolvers;
    }

    List<Source> of(CircuitName circuit) {

        Set<String> decided = new HashSet<>();
        List<Source> sources = new ArrayList<>();
        for (VersionedPolicy match : resolvers.of(List.of(circuit)).matching(circuit)) {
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
