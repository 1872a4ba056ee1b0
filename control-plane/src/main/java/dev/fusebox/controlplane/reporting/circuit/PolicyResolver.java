package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves the circuits of any service as their agents do. The policies for every service are indexed only once. Immutable. */
public final class PolicyResolver {
    private static final String EVERY_SERVICE = "";

    private final List<VersionedPolicy> saved;
    private final Map<String, List<VersionedPolicy>> defaults;
    private final Map<String, PolicySet> byService = new HashMap<>();

    /** The defaults are those in the code of each service. */
    public PolicyResolver(List<VersionedPolicy> saved, Map<String, List<VersionedPolicy>> defaults) {
        this.saved = saved;
        this.defaults = defaults;
        Map<String, List<VersionedPolicy>> grouped = saved.stream()
                .collect(Collectors.groupingBy(
                        one -> one.policy().service().orElse(EVERY_SERVICE),
                        HashMap::new,
                        Collectors.toCollection(ArrayList::new)));
        defaults.forEach((service, own) ->
                grouped.computeIfAbsent(service, absent -> new ArrayList<>()).addAll(own));
        grouped.forEach((service, own) -> byService.put(service, new PolicySet(service, own)));
    }

    public PolicyResolver with(Collection<VersionedPolicy> more) {
        return new PolicyResolver(Stream.concat(saved.stream(), more.stream()).toList(), defaults);
    }

    /** With the draft in place of the saved policy that has its name or its match. */
    public PolicyResolver withDraft(Policy draft) {
        Stream<VersionedPolicy> others = saved.stream()
                .filter(one -> !one.name().equals(draft.name()) && !one.scope().equals(Scope.of(draft)));
        return new PolicyResolver(
                Stream.concat(others, Stream.of(new VersionedPolicy(draft, KnownCircuits.DRAFT)))
                        .toList(),
                defaults);
    }

    public boolean matches(CircuitName circuit) {
        return !matching(circuit).isEmpty();
    }

    public ResolvedPolicy resolve(CircuitName circuit) {
        return new PolicySet(circuit.service(), matching(circuit)).resolve(circuit.endpoint());
    }

    private List<VersionedPolicy> matching(CircuitName circuit) {
        List<VersionedPolicy> found = new ArrayList<>();
        for (String service : List.of(EVERY_SERVICE, circuit.service())) {
            PolicySet policies = byService.get(service);
            if (policies != null) {
                found.addAll(policies.matching(circuit.endpoint()));
            }
        }
        return found;
    }
}
