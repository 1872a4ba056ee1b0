package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.Dependencies;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Ports;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the policies that concern one dependency, so that an export takes time in proportion to its size. */
final class PoliciesByDependency {
    /** A prefix that ends before any {@code /} is under its whole text. */
    private final Map<String, List<VersionedPolicy>> byDependency = new HashMap<>();

    private final Map<String, SortedSet<String>> withPorts = new HashMap<>();

    PoliciesByDependency(List<Policy> policies) {
        for (Policy policy : policies) {
            String dependency = Dependencies.of(policy.endpoint());
            byDependency
                    .computeIfAbsent(dependency, none -> new ArrayList<>())
                    .add(new VersionedPolicy(widened(policy), 1));
            String host = Ports.hostOf(dependency);
            if (!host.equals(dependency)) {
                withPorts.computeIfAbsent(host, none -> new TreeSet<>()).add(dependency);
            }
        }
    }

    /** Those that could match one of its endpoints. */
    List<VersionedPolicy> concerning(String dependency) {
        Set<String> keys = new LinkedHashSet<>(List.of(dependency, Ports.hostOf(dependency)));
        for (int length = 0; length <= dependency.length(); length++) {
            keys.add(dependency.substring(0, length) + "*");
        }
        List<VersionedPolicy> found = new ArrayList<>();
        keys.forEach(key -> found.addAll(byDependency.getOrDefault(key, List.of())));
        return found;
    }

    /** The dependencies that policies name, and that are this one with a port. */
    SortedSet<String> withPorts(String dependency) {
        return withPorts.getOrDefault(dependency, Collections.emptySortedSet());
    }

    /** A policy for {@code payments} alone stands for all its requests. As a prefix, it ranks just below {@code payments/*}. */
    private static Policy widened(Policy policy) {
        String endpoint = policy.endpoint();
        if (endpoint.contains("/") || endpoint.endsWith("*")) {
            return policy;
        }
        Map<String, Object> fields = new HashMap<>(policy.toMap());
        fields.put(PolicyFields.ENDPOINT.name(), Texts.clean(endpoint, Texts.MAX_NAME - 1) + "*");
        return Policy.fromSavedMap(fields);
    }
}
