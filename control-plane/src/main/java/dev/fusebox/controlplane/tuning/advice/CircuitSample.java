package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the circuits that advice on a policy goes by: those that really run it. Circuits that take different sections
 * from it share the room, so those with a breaker of their own cannot crowd out those that run this one.
 */
final class CircuitSample {
    /** Half the busiest, and half the quietest, where a breaker may never trip. */
    private static final int SIZE = 20;

    private CircuitSample() {}

    /** Both lists are busiest first. If no circuit runs the policy, it is a sample of those that it matches. */
    static List<CircuitName> of(String policy, List<CircuitName> matched, PolicyResolver resolver) {
        Map<List<String>, List<CircuitName>> byRoles =
                matched.stream().collect(Collectors.groupingBy(circuit -> roles(policy, resolver.resolve(circuit))));
        List<List<CircuitName>> running = byRoles.entrySet().stream()
                .filter(group -> !group.getKey().isEmpty())
                .map(Map.Entry::getValue)
                .toList();
        Collection<List<CircuitName>> groups = running.isEmpty() ? byRoles.values() : running;
        Set<CircuitName> chosen = new HashSet<>();
        for (List<CircuitName> group : groups) {
            int fromEachEnd = Math.min(group.size(), Math.max(1, SIZE / 2 / groups.size()));
            chosen.addAll(group.subList(0, fromEachEnd));
            chosen.addAll(group.subList(group.size() - fromEachEnd, group.size()));
        }
        return matched.stream().filter(chosen::contains).toList();
    }

    /** The sections that come from it, and whether it is the most specific policy. */
    private static List<String> roles(String policy, ResolvedPolicy resolved) {
        Stream<String> sections = resolved.sections().entrySet().stream()
                .filter(section -> isNamed(policy, section.getValue().source()))
                .map(Map.Entry::getKey);
        return Stream.concat(
                        isNamed(policy, resolved.mostSpecific()) ? Stream.of("most specific") : Stream.empty(),
                        sections)
                .toList();
    }

    private static boolean isNamed(String name, @Nullable VersionedPolicy source) {
        return source != null && !source.isFromCode() && source.name().equals(name);
    }
}
