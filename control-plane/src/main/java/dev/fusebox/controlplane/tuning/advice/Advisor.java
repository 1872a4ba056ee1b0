package dev.fusebox.controlplane.tuning.advice;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolvers;
import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.importer.PolicyNames;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the checks on a draft, or on every saved policy. */
@Singleton
class Advisor {
    private static final Duration LOOKS_BACK = Duration.ofMinutes(30);
    private static final Duration AS_REPORTED = Duration.ofMinutes(3);

    private static final int CIRCUITS_OF_ALL = 1000;
    private static final int MOST_UNMATCHED = 100;

    private final KnownCircuits circuits;
    private final Policies policies;
    private final PolicyResolvers resolvers;
    private final Revisions revisions;
    private final TrafficHistory traffic;
    private final ProtectionAdvisor protection;
    private final Clock clock;
    private final Cache<Long, List<Advice>> saved = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(30))
            .maximumSize(1)
            .build();

    Advisor(
            KnownCircuits circuits,
            Policies policies,
            PolicyResolvers resolvers,
            Revisions revisions,
            TrafficHistory traffic,
            ProtectionAdvisor protection,
            Clock clock) {
        this.circuits = circuits;
        this.policies = policies;
        this.resolvers = resolvers;
        this.revisions = revisions;
        this.traffic = traffic;
        this.protection = protection;
        this.clock = clock;
    }

    /** The gravest first. */
    static List<Advice> check(List<CheckedCircuit> subjects) {
        Set<List<Object>> said = new HashSet<>();
        return Stream.concat(
                        subjects.stream()
                                .flatMap(subject -> Stream.concat(BreakerChecks.of(subject), LimitChecks.of(subject))),
                        RetryChecks.of(subjects))
                .filter(advice -> said.add(List.of(advice.code(), advice.field())))
                .sorted(Comparator.comparing(Advice::severity))
                .toList();
    }

    List<Advice> onDraft(Policy draft) {
        List<CircuitName> known = circuits.busiestFirst();
        List<CircuitName> matched = sample(draft, known);
        return matched.isEmpty()
                ? UnmatchedPolicyCheck.of(draft, known)
                : checkAll(draft, matched, protection.readFleet());
    }

    List<Advice> onSaved() {
        return saved.get(revisions.latest().number(), revision -> checkSaved());
    }

    /** That of the saved policy with this match, which a draft could only replace, or else a new one. */
    String nameFor(Scope scope) {
        return policies.current().stream()
                .filter(version ->
                        Scope.of(Objects.requireNonNull(version.policy())).equals(scope))
                .map(PolicyVersion::name)
                .findFirst()
                .orElseGet(() -> PolicyNames.of(scope.service(), scope.endpoint()));
    }

    /** Busiest first. Those with too little traffic are left out. */
    List<CheckedCircuit> subjects(Policy draft, List<CircuitName> some) {
        Map<CircuitName, List<TrafficRow>> rows =
                traffic.rows(some, clock.instant().minus(LOOKS_BACK), AS_REPORTED, LOOKS_BACK);
        List<CheckedCircuit> subjects = new ArrayList<>();
        for (CircuitName circuit : some) {
            Optional.ofNullable(rows.get(circuit))
                    .map(own -> BaselineTraffic.of(
                            own.stream().map(TrafficRow::merged).toList()))
                    .filter(CheckedCircuit::isEnough)
                    .ifPresent(usual -> subjects.add(new CheckedCircuit(
                            draft, circuit, circuits.resolve(circuit, draft), circuits.resolve(circuit), usual)));
        }
        return subjects;
    }

    /** Busiest first. It is empty only if the draft matches no circuit. */
    List<CircuitName> sample(Policy draft, List<CircuitName> known) {
        List<CircuitName> matched = KnownCircuits.within(Scope.of(draft), known).toList();
        return CircuitSample.of(
                draft.name(), matched, resolvers.of(matched, List.of()).withDraft(draft));
    }

    private List<Advice> checkAll(Policy policy, List<CircuitName> sample, ProtectionAdvisor.FleetState fleet) {
        List<CheckedCircuit> subjects = subjects(policy, sample);
        return Stream.concat(protection.check(policy, sample, subjects, fleet).stream(), check(subjects).stream())
                .sorted(Comparator.comparing(Advice::severity))
                .toList();
    }

    private List<Advice> checkSaved() {
        List<CircuitName> known = circuits.busiestFirst();
        Map<CircuitName, Integer> ranks =
                IntStream.range(0, known.size()).boxed().collect(Collectors.toMap(known::get, rank -> rank));
        Map<Policy, List<CircuitName>> matches = new LinkedHashMap<>();
        policies.current().stream()
                .sorted(Comparator.comparing(PolicyVersion::name))
                .map(version -> Objects.requireNonNull(version.policy()))
                .forEach(policy -> matches.put(
                        policy, KnownCircuits.within(Scope.of(policy), known).toList()));
        List<Advice> all = new ArrayList<>();
        matches.entrySet().stream()
                .filter(match -> match.getValue().isEmpty())
                .limit(MOST_UNMATCHED)
                .forEach(match -> all.addAll(UnmatchedPolicyCheck.of(match.getKey(), known)));
        ProtectionAdvisor.FleetState fleet = protection.readFleet();
        PolicyResolver resolver = resolvers.of(known, List.of());
        int room = CIRCUITS_OF_ALL;
        for (var match : matches.entrySet().stream()
                .filter(one -> !one.getValue().isEmpty())
                .sorted(Comparator.comparing(
                        one -> ranks.getOrDefault(one.getValue().get(0), 0)))
                .toList()) {
            if (room > 0) {
                List<CircuitName> sample = CircuitSample.of(match.getKey().name(), match.getValue(), resolver);
                room -= sample.size();
                all.addAll(checkAll(match.getKey(), sample, fleet));
            }
        }
        return all.stream()
                .sorted(Comparator.comparing(Advice::severity).thenComparing(Advice::policy))
                .toList();
    }
}
