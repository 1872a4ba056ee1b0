package dev.fusebox.mesh;

import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the policies of one host for each caller, port and operation that some policy tells apart. */
final class IstioRules {
    private static final int MAX_RULES = 50_000;
    private static final int MAX_PORT = 65_535;
    private static final String EVERY_SERVICE = "";

    /**
     * The rules of one caller and port, narrowest first. The last is for any request.
     *
     * @param caller null for all the others
     * @param port null for all the others
     */
    record Group(@Nullable String caller, @Nullable Integer port, List<Rule> rules) {
        Rule forAnyRequest() {
            return rules.get(rules.size() - 1);
        }
    }

    private final MeshRequest request;
    private int count;

    IstioRules(MeshRequest request) {
        this.request = request;
    }

    /** In the order in which a proxy must try them: named callers first, and for each of them named ports first. */
    List<Group> of(String dependency, PoliciesByDependency index) {
        Map<String, Map<String, List<VersionedPolicy>>> byName = new LinkedHashMap<>();
        for (String name : namesOf(dependency, index)) {
            byName.put(name, index.concerning(name).stream().collect(Collectors.groupingBy(this::callerOf)));
        }
        SortedSet<String> callers =
                new TreeSet<>(Comparator.comparing(String::isEmpty).thenComparing(Comparator.naturalOrder()));
        callers.add(EVERY_SERVICE);
        byName.values().forEach(byCaller -> callers.addAll(byCaller.keySet()));

        List<Group> groups = new ArrayList<>();
        for (String caller : callers) {
            byName.forEach((name, byCaller) -> {
                List<VersionedPolicy> policies = new ArrayList<>(byCaller.getOrDefault(EVERY_SERVICE, List.of()));
                if (!caller.isEmpty()) {
                    policies.addAll(byCaller.getOrDefault(caller, List.of()));
                }
                groups.add(new Group(
                        caller.isEmpty() ? null : caller,
                        name.equals(dependency) ? null : portOf(name),
                        resolve(name, Objects.requireNonNullElse(request.service(), caller), policies)));
            });
        }
        return groups;
    }

    /** The dependency with each port that a policy names, and then without one. */
    private List<String> namesOf(String dependency, PoliciesByDependency index) {
        Stream<String> withPorts = index.withPorts(dependency).stream()
                .filter(name -> portOf(name) > 0 && portOf(name) <= MAX_PORT && name.endsWith(":" + portOf(name)));
        return Stream.concat(withPorts, Stream.of(dependency)).toList();
    }

    private String callerOf(VersionedPolicy policy) {
        return request.service() == null ? policy.policy().service().orElse(EVERY_SERVICE) : EVERY_SERVICE;
    }

    private List<Rule> resolve(String dependency, String service, List<VersionedPolicy> policies) {
        Set<String> seen = new HashSet<>();
        List<Operation> operations = Stream.concat(
                        policies.stream().flatMap(policy -> Operation.of(policy.endpoint()).stream()),
                        Stream.of(Operation.ANY))
                .sorted(Operation.NARROWEST_FIRST)
                .filter(operation -> seen.add(operation.requests()))
                .toList();
        count += operations.size();
        if (count > MAX_RULES) {
            throw Manifests.tooLarge("50,000 combinations of host, caller, port and operation");
        }
        PolicySet set = new PolicySet(service, policies);
        return operations.stream()
                .map(operation -> Rule.resolve(set, dependency, operation))
                .toList();
    }

    private static int portOf(String dependency) {
        return Integer.parseInt(dependency.substring(dependency.lastIndexOf(':') + 1));
    }
}
