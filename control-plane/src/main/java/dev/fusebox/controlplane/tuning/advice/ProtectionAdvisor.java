package dev.fusebox.controlplane.tuning.advice;

import com.google.common.collect.Maps;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.reporting.circuit.CircuitCounts;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.fleet.ClassReports;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import dev.fusebox.controlplane.reporting.traffic.LatestCalls;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges a policy by its circuits' latest calls: its breaker cannot open or is slow to, its rate limit does not fit, a
 * section has no decorator, or its lists name classes that nobody has.
 */
@Singleton
class ProtectionAdvisor {
    /** They are looked at besides the sample, which could miss the one circuit that somebody has come about. */
    private static final int TROUBLED_CIRCUITS = 10;

    /** The fleet at one moment, for any number of policies. */
    record FleetState(
            Map<CircuitName, CircuitInstances> circuits,
            List<CircuitName> troubled,
            List<OverrideOrder> overrides,
            List<ClassReports.Cohort> cohorts) {}

    private final CircuitCounts counts;

    private final TrafficLog traffic;
    private final LatestCalls latestCalls;
    private final Overrides overrides;
    private final ClassReports classReports;

    ProtectionAdvisor(
            CircuitCounts counts,
            TrafficLog traffic,
            LatestCalls latestCalls,
            Overrides overrides,
            ClassReports classReports) {
        this.counts = counts;

        this.traffic = traffic;
        this.latestCalls = latestCalls;
        this.overrides = overrides;
        this.classReports = classReports;
    }

    FleetState readFleet() {
        List<CircuitInstances> circuits = counts.all();
        Stream<CircuitName> failing = traffic.sums().values().stream()
                .filter(sums -> FailureRun.isFailingShare(sums.failures(), sums.failures() + sums.successes()))
                .sorted(Comparator.comparingDouble(sums -> -sums.failures()))
                .map(TrafficLog.Sums::circuit);
        Stream<CircuitName> forcedClosed = circuits.stream()
                .filter(circuit -> circuit.instances().forcedClosed() > 0)
                .map(CircuitInstances::name);
        return new FleetState(
                circuits.stream().collect(Collectors.toMap(CircuitInstances::name, circuit -> circuit)),
                Stream.concat(failing, forcedClosed).distinct().toList(),
                overrides.active(),
                classReports.all());
    }

    Stream<Advice> check(List<Advisor.Sample> samples, PolicyResolver live, FleetState fleet) {
        Map<CircuitName, List<CallSlice>> latest = latestCalls.of(samples.stream()
                .flatMap(sample -> circuitsOf(sample, fleet).stream())
                .collect(Collectors.toSet()));
        return samples.stream().flatMap(sample -> {
            Set<CircuitName> circuits = circuitsOf(sample, fleet);
            return check(sample.policy(), circuits, live, Maps.filterKeys(latest, circuits::contains), fleet).stream();
        });
    }

    private static Set<CircuitName> circuitsOf(Advisor.Sample sample, FleetState fleet) {
        Set<CircuitName> circuits = new LinkedHashSet<>(sample.circuits());
        KnownCircuits.within(Scope.of(sample.policy()), fleet.troubled())
                .limit(TROUBLED_CIRCUITS)
                .forEach(circuits::add);
        return circuits;
    }

    private static List<Advice> check(
            Policy policy,
            Set<CircuitName> circuits,
            PolicyResolver live,
            Map<CircuitName, List<CallSlice>> latest,
            FleetState fleet) {
        PolicyResolver drafted = live.withDraft(policy);
        List<CheckedBreaker> breakers = new ArrayList<>();
        for (CircuitName name : circuits) {
            CircuitInstances circuit = fleet.circuits().get(name);

            if (circuit != null) {
                breakers.add(new CheckedBreaker(
                        policy,
                        circuit,
                        drafted.resolve(name),
                        live.resolve(name),
                        latest.getOrDefault(name, List.of()),
                        fleet.overrides().stream()
                                .filter(order -> circuit.overrideIds()
                                        .contains(order.id().toString()))
                                .toList()));
            }
        }
        Set<List<Object>> said = new HashSet<>();
        return Stream.concat(
                        breakers.stream()
                                .sorted(Comparator.comparing(breaker -> !breaker.isFailing()))
                                .flatMap(breaker -> Stream.of(
                                                OpeningChecks.of(breaker),
                                                RateLimitChecks.of(breaker),
                                                DecoratorCheck.of(
                                                        policy,
                                                        breaker.circuit().name(),
                                                        drafted))
                                        .flatMap(advice -> advice))
                                .filter(advice -> said.add(List.of(advice.code(), advice.field()))),
                        unknownClasses(policy, latest, fleet))
                .toList();
    }

    private static Stream<Advice> unknownClasses(
            Policy policy, Map<CircuitName, List<CallSlice>> latest, FleetState fleet) {
        if (ClassNameChecks.lists(policy).isEmpty()) {
            return Stream.empty();
        }
        Set<String> services = KnownCircuits.within(
                        Scope.of(policy), List.copyOf(fleet.circuits().keySet()))
                .map(CircuitName::service)
                .collect(Collectors.toSet());
        return ClassNameChecks.of(
                policy,
                fleet.cohorts().stream()
                        .filter(cohort -> services.contains(cohort.service()))
                        .toList(),
                latest.values().stream()
                        .flatMap(slices -> CallSlice.commonestExceptions(slices).stream())
                        .collect(Collectors.toSet()));
    }
}
