package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Policies of any services, indexed so that those of one circuit are quick to find. Immutable. */
public final class PolicyIndex {
    private static final String EVERY_SERVICE = "";

    private final List<VersionedPolicy> all;
    private final Map<String, PolicySet> byService = new HashMap<>();

    public PolicyIndex(List<VersionedPolicy> all) {
        this.all = all;
        all.stream()
                .collect(Collectors.groupingBy(one -> one.policy().service().orElse(EVERY_SERVICE)))
                .forEach((service, own) -> byService.put(service, new PolicySet(service, own)));
    }

    public List<VersionedPolicy> all() {
        return all;
    }

    public Stream<VersionedPolicy> matching(String service, String endpoint) {
        return Stream.of(EVERY_SERVICE, service)
                .flatMap(key -> Stream.ofNullable(byService.get(key)))
                .flatMap(policies -> policies.matching(endpoint).stream());
    }
}
