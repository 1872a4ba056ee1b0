package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.Optional;

/**
 * What an agent would apply to some requests.
 *
 * @param matches most specific first
 */
record Rule(Operation operation, List<VersionedPolicy> matches, ResolvedPolicy sections) {

    static Rule resolve(PolicySet policies, String dependency, Operation operation) {
        String endpoint = dependency + "/" + operation.name();
        return new Rule(operation, policies.matching(endpoint), policies.resolve(endpoint));
    }

    /** The policy that decides this section, also where it switches it off. */
    Optional<Policy> sourceOf(Field<?> section) {
        for (VersionedPolicy match : matches) {
            if (match.policy().toMap().containsKey(section.name())) {
                return Optional.of(match.policy());
            }
        }
        return Optional.empty();
    }
}
