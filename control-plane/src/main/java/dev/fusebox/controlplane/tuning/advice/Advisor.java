package dev.fusebox.controlplane.tuning.advice;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolvers;
import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.importer.PolicyNames;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private static final int POLICIES_AT_ONCE = 50;

    /** A policy, and the circuits that it is judged by. */
    record Sample(Policy policy, List<CircuitName> circuits) {}

    private final KnownCircuits circuits;
    private final Catalogs catalogs;
    private final PolicyResolvers resolvers;

    private final TrafficHistory traffic;
    private final ProtectionAdvisor protection;
    private final Clock clock;
    private final Cache<Long, List<Advice>> saved = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(30))
            .maximumSize(1)
            .build();

    Advisor(
            KnownCircuits circuits,
            Catalogs catalogs,
            PolicyResolvers resolvers,
            TrafficHistory traffic,
            ProtectionAdvisor protection,
            Clock clock) {
        this.circuits = circuits;
        this.catalogs = catalogs;
        this.resolvers = resolvers;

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
                        Stream.concat(RetryChecks.of(subjects), HedgeCheck.of(subjects).stream()))
                .filter(advice -> said.add(List.of(advice.code(), advice.field())))
                .sorted(Comparator.comparing(Advice::severity))
                .toList();
    }

    List<Advice> onDraft(Policy draft) {
        List<CircuitName> known = circuits.busiestFirst();
        List<CircuitName> matched = KnownCircuits.within(Scope.of(draft), known).toList();
        if (matched.isEmpty()) {
            return UnmatchedPolicyCheck.of(draft, known);
        }
        PolicyResolver live = resolvers.of(matched);
        return checkAll(List.of(sample(draft, matched, live)), live, protection.readFleet());
    }

    List<Advice> onSaved() {
        return saved.get(catalogs.latest().revision().number(), revision -> checkSaved());
    }

    /** That of the saved policy with this match, which a draft could only replace, or else a new one. */
    String nameFor(Scope scope) {
        return catalogs.latest().savedPolicies().all().stream()
                .filter(policy -> policy.scope().equals(scope))
                .map(VersionedPolicy::name)
                .findFirst()
                .orElseGet(() -> PolicyNames.of(scope.service(), scope.endpoint()));
    }

    /** Busiest first. Those with too little traffic are left out. */
    List<CheckedCircuit> subjects(Policy draft) {
        List<CircuitName> matched =
                KnownCircuits.within(Scope.of(draft), circuits.busiestFirst()).toList();
        PolicyResolver live = resolvers.of(matched);
        Sample sample = sample(draft, matched, live);
        return subjects(sample, live, readTraffic(List.of(sample)));
    }

    private static List<CheckedCircuit> subjects(
            Sample sample, PolicyResolver live, Map<CircuitName, List<TrafficRow>> rows) {
        PolicyResolver drafted = live.withDraft(sample.policy());
        List<CheckedCircuit> subjects = new ArrayList<>();
        for (CircuitName circuit : sample.circuits()) {
            Optional.ofNullable(rows.get(circuit))
                    .map(own -> BaselineTraffic.of(
                            own.stream().map(TrafficRow::merged).toList()))
                    .filter(CheckedCircuit::isEnough)
                    .ifPresent(usual -> subjects.add(new CheckedCircuit(
                            sample.policy(), circuit, drafted.resolve(circuit), live.resolve(circuit), usual)));
        }
        return subjects;
    }

    private static Sample sample(Policy draft, List<CircuitName> matched, PolicyResolver live) {
        return new Sample(draft, CircuitSample.of(draft.name(), matched, live.withDraft(draft)));
    }

    private Map<CircuitName, List<TrafficRow>> readTraffic(List<Sample> samples) {
        List<CircuitName> all = samples.stream()
                .flatMap(sample -> sample.circuits().stream())
                .distinct()
                .toList();
        return traffic.rows(all, clock.instant().minus(LOOKS_BACK), AS_REPORTED, LOOKS_BACK);
    }

    /** It reads the traffic of all the samples together. */
    private List<Advice> checkAll(List<Sample> samples, PolicyResolver live, ProtectionAdvisor.FleetState fleet) {
        Map<CircuitName, List<TrafficRow>> rows = readTraffic(samples);
        return Stream.concat(
                        protection.check(samples, live, fleet),
                        samples.stream().flatMap(sample -> check(subjects(sample, live, rows)).stream()))
                .sorted(Comparator.comparing(Advice::severity))
                .toList();
    }

    private List<Advice> checkSaved() {
        List<CircuitName> known = circuits.busiestFirst();
        Map<CircuitName, Integer> ranks =
                IntStream.range(0, known.size()).boxed().collect(Collectors.toMap(known::get, rank -> rank));
        Map<Policy, List<CircuitName>> matches = new LinkedHashMap<>();
        catalogs.latest().savedPolicies().all().stream()
                .map(VersionedPolicy::policy)
                .forEach(policy -> matches.put(
                        policy, KnownCircuits.within(Scope.of(policy), known).toList()));
        List<Advice> all = new ArrayList<>();
        matches.entrySet().stream()
                .filter(match -> match.getValue().isEmpty())
                .limit(MOST_UNMATCHED)
                .forEach(match -> all.addAll(UnmatchedPolicyCheck.of(match.getKey(), known)));
        ProtectionAdvisor.FleetState fleet = protection.readFleet();
        PolicyResolver resolver = resolvers.of(known);
        List<Sample> samples = new ArrayList<>();
        int room = CIRCUITS_OF_ALL;
        for (var match : matches.entrySet().stream()
                .filter(one -> !one.getValue().isEmpty())
                .sorted(Comparator.comparing(
                        one -> ranks.getOrDefault(one.getValue().get(0), 0)))
                .toList()) {
            if (room > 0) {
                List<CircuitName> sample = CircuitSample.of(match.getKey().name(), match.getValue(), resolver);
                room -= sample.size();
                samples.add(new Sample(match.getKey(), sample));
            }
        }
        Lists.partition(samples, POLICIES_AT_ONCE).forEach(some -> all.addAll(checkAll(some, resolver, fleet)));
        return all.stream()
                .sorted(Comparator.comparing(Advice::severity).thenComparing(Advice::policy))
                .toList();
    }
}
