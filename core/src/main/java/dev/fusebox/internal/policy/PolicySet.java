package dev.fusebox.internal.policy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.HedgePolicy;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policies of one service, sorted by endpoint so that resolving one is a few binary searches. Only the policies that
 * match are loaded, and the index adds one reference to each of the rest. Immutable.
 *
 * <p>Each section comes whole from the most specific policy that has it: the longer endpoint match, then the one that
 * names the port, then the one that names the service, then a pushed policy before a default from code.
 */
public final class PolicySet {
    private static final Comparator<VersionedPolicy> MOST_SPECIFIC_FIRST = Comparator.comparing(
                    VersionedPolicy::scope, Scope.LEAST_SPECIFIC_FIRST)
            .thenComparing(VersionedPolicy::isFromCode, Comparator.reverseOrder())
            .reversed();

    private final String service;
    private final List<PolicyEntry> byEndpoint;
    private final SortedSet<Integer> prefixLengths = new TreeSet<>();

    /** Policies for other services never match. */
    public PolicySet(String service, Collection<? extends PolicyEntry> policies) {
        this.service = service;
        byEndpoint = new ArrayList<>(policies);
        byEndpoint.sort(Comparator.comparing(PolicyEntry::endpoint));
        for (PolicyEntry policy : byEndpoint) {
            if (policy.endpoint().endsWith("*")) {
                prefixLengths.add(policy.endpoint().length() - 1);
            }
        }
    }

    /** Refuses two policies with the same name, or with the same endpoint and service. */
    public static void checkDistinct(List<Policy> policies) {
        Map<Object, Policy> seen = new HashMap<>();
        for (Policy policy : policies) {
            for (Object key : List.of(policy.name(), Scope.of(policy))) {
                Policy other = seen.put(key, policy);
                if (other != null) {
                    throw new IllegalArgumentException("The policies " + other.name() + " and " + policy.name()
                            + " have the same name, or the same endpoint and service");
                }
            }
        }
    }

    /**
     * Whether a policy has just this name as its endpoint. One that leaves out the name's port does not count, since it
     * matches names without number.
     */
    public boolean hasExactPolicy(String endpoint) {
        return !endpoint.endsWith("*") && !withEndpoint(endpoint).isEmpty();
    }

    /** Most specific first. */
    public List<VersionedPolicy> matching(String endpoint) {
        Set<String> patterns = new HashSet<>();
        for (String name : Ports.namesOf(endpoint)) {
            patterns.add(name);
            prefixLengths.headSet(name.length() + 1).forEach(length -> patterns.add(name.substring(0, length) + "*"));
        }
        return patterns.stream()
                .flatMap(pattern -> withEndpoint(pattern).stream())
                .sorted(MOST_SPECIFIC_FIRST)
                .toList();
    }

    /** A pushed policy and a default from code may share a name. It looks through all the policies. */
    public List<VersionedPolicy> named(String name) {
        return byEndpoint.stream()
                .filter(policy -> policy.name().equals(name))
                .map(PolicyEntry::load)
                .toList();
    }

    /** The same with each draft in place of the pushed policy of its name. */
    public PolicySet withDrafts(List<VersionedPolicy> drafts) {
        if (drafts.isEmpty()) {
            return this;
        }
        Set<String> replaced = drafts.stream().map(VersionedPolicy::name).collect(Collectors.toSet());
        Stream<PolicyEntry> kept = byEndpoint.stream()
                .filter(policy ->
                        !replaced.contains(policy.name()) || policy.load().isFromCode());
        return new PolicySet(service, Stream.concat(kept, drafts.stream()).toList());
    }

    public ResolvedPolicy resolve(String endpoint) {
        return resolve(endpoint, null);
    }

    /** With what the endpoint's own decorators have declared, if anything. That loses a tie. */
    public ResolvedPolicy resolve(String endpoint, @Nullable VersionedPolicy declared) {
        List<VersionedPolicy> matches = Stream.concat(matching(endpoint).stream(), Stream.ofNullable(declared))
                .sorted(MOST_SPECIFIC_FIRST)
                .toList();
        return new ResolvedPolicy(
                matches.isEmpty() ? null : matches.get(0),
                first(matches, Policy::timeout, TimeoutPolicy::enabled),
                first(matches, Policy::breaker, BreakerPolicy::enabled),
                first(matches, Policy::retry, RetryPolicy::enabled),
                first(matches, Policy::hedge, HedgePolicy::enabled),
                first(matches, Policy::rateLimit, RateLimitPolicy::enabled),
                first(matches, Policy::bulkhead, BulkheadPolicy::enabled));
    }

    private List<VersionedPolicy> withEndpoint(String pattern) {
        List<VersionedPolicy> found = new ArrayList<>();
        for (PolicyEntry entry : byEndpoint.subList(firstNotBefore(pattern), byEndpoint.size())) {
            if (!entry.endpoint().equals(pattern)) {
                break;
            }
            VersionedPolicy policy = entry.load();
            if (policy.scope().reachesService(service)) {
                found.add(policy);
            }
        }
        return found;
    }

    private int firstNotBefore(String pattern) {
        int low = 0;
        int high = byEndpoint.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (byEndpoint.get(middle).endpoint().compareTo(pattern) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static <S> @Nullable Sourced<S> first(
            List<VersionedPolicy> matches, Function<Policy, Optional<S>> section, Predicate<S> enabled) {
        for (VersionedPolicy match : matches) {
            Optional<S> found = section.apply(match.policy());
            if (found.isPresent()) {
                return enabled.test(found.get()) ? new Sourced<>(found.get(), match) : null;
            }
        }
        return null;
    }
}
