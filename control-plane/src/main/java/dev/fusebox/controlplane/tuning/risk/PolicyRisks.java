package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.editing.policy.PoliciesChanging.PolicyChange;
import dev.fusebox.controlplane.platform.api.Confirmation.Risk;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.circuit.CircuitCounts;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolvers;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what a change to the policies would do to the calls that have been seen. It saves nothing. */
@Singleton
class PolicyRisks {
    private static final Duration HALF_HOUR = Duration.ofMinutes(30);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** Of the circuits that a change may harm, so many of the busiest are judged on half an hour. */
    private static final int JUDGED_ON_HALF_HOUR = 100;

    /** The others, up to this many in all, are judged on a minute. Both limits bound the rows that a write waits for. */
    private static final int JUDGED = 2000;

    private final KnownCircuits circuits;
    private final CircuitCounts counts;
    private final PolicyResolvers resolvers;
    private final TrafficHistory traffic;
    private final Sql sql;
    private final Clock clock;

    PolicyRisks(
            KnownCircuits circuits,
            CircuitCounts counts,
            PolicyResolvers resolvers,
            TrafficHistory traffic,
            Sql sql,
            Clock clock) {
        this.sql = sql;
        this.circuits = circuits;
        this.counts = counts;
        this.resolvers = resolvers;
        this.traffic = traffic;
        this.clock = clock;
    }

    List<Risk> of(List<PolicyChange> changes) {
        List<CircuitChange> affected = affected(changes);
        if (affected.isEmpty()) {
            return List.of();
        }
        Instant now = clock.instant();
        List<CircuitName> names = affected.stream().map(CircuitChange::circuit).toList();
        int split = Math.min(JUDGED_ON_HALF_HOUR, names.size());
        Map<CircuitName, List<MergedReports>> rows = read(names.subList(0, split), now.minus(HALF_HOUR));
        rows.putAll(read(names.subList(split, names.size()), now.minus(MINUTE)));
        List<CallLoss> losses = new ArrayList<>(
                CallLosses.of(affected.stream().filter(CircuitChange::mayHarm).toList(), rows, now));
        if (affected.stream().anyMatch(CircuitChange::changesRateLimit)) {
            losses.addAll(RateLimitLosses.of(affected, rows, instances(), now));
        }
        return RiskWording.of(losses);
    }

    private Map<CircuitName, Integer> instances() {
        Map<CircuitName, Integer> instances = new HashMap<>();
        counts.all()
                .forEach(circuit ->
                        instances.put(circuit.name(), circuit.instances().total()));
        return instances;
    }

    /** Busiest first. With them come the circuits that share a rate limit with one of them. */
    private List<CircuitChange> affected(List<PolicyChange> changes) {
        List<CircuitName> known = circuits.busiestFirst();
        PolicyIndex old = index(changes.stream().map(PolicyChange::before));
        PolicyIndex drafts = index(changes.stream().map(PolicyChange::after));
        List<CircuitName> matched = known.stream()
                .filter(circuit -> Stream.of(old, drafts)
                        .anyMatch(changed -> changed.matching(circuit.service(), circuit.endpoint())
                                .findAny()
                                .isPresent()))
                .toList();
        if (matched.isEmpty()) {
            return List.of();
        }
        Set<String> names = changes.stream().map(PolicyChange::name).collect(Collectors.toSet());
        // The write's transaction is idle while this waits for the policies of the write before it to be loaded.
        sql.allowLongPauses();
        List<CircuitChange> resolved = resolve(matched, names, drafts);
        Set<LimitKey> limits = resolved.stream()
                .filter(CircuitChange::changesRateLimit)
                .flatMap(CircuitChange::rateLimits)
                .filter(LimitKey::spansCircuits)
                .collect(Collectors.toSet());
        return (limits.isEmpty() ? resolved : resolve(known, names, drafts))
                .stream()
                        .filter(change ->
                                change.mayHarm() || change.rateLimits().anyMatch(limits::contains))
                        .limit(JUDGED)
                        .toList();
    }

    private List<CircuitChange> resolve(List<CircuitName> some, Set<String> replaced, PolicyIndex drafts) {
        PolicyResolver before = resolvers.of(some);
        PolicyResolver after = before.replacing(saved -> replaced.contains(saved.name()), drafts);
        return some.stream()
                .map(circuit -> new CircuitChange(circuit, before.resolve(circuit), after.resolve(circuit)))
                .toList();
    }

    private Map<CircuitName, List<MergedReports>> read(List<CircuitName> some, Instant from) {
        Map<CircuitName, List<MergedReports>> rows = new HashMap<>();
        if (!some.isEmpty()) {
            traffic.rows(some, from, MINUTE, HALF_HOUR)
                    .forEach((circuit, own) -> rows.put(
                            circuit, own.stream().map(TrafficRow::merged).toList()));
        }
        return rows;
    }

    private static PolicyIndex index(Stream<Policy> policies) {
        return new PolicyIndex(policies.filter(Objects::nonNull)
                .map(policy -> new VersionedPolicy(policy, PolicyResolver.DRAFT))
                .toList());
    }
}
