package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.editing.override.RankedOverrides;
import dev.fusebox.controlplane.editing.override.Rankings;
import dev.fusebox.controlplane.reporting.history.Event;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.CallRates;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.RecentTraffic;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import dev.fusebox.controlplane.reporting.traffic.Trends;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Surveys every circuit, and fills in the rest only for those that are shown. */
@Singleton
class Circuits {
    private final CircuitCounts counts;
    private final Timeline timeline;
    private final TrafficLog traffic;
    private final CallRates rates;
    private final Trends trends;
    private final Overrides overrides;
    private final Rankings rankings;
    private final Catalogs catalogs;

    Circuits(
            CircuitCounts counts,
            Timeline timeline,
            TrafficLog traffic,
            CallRates rates,
            Trends trends,
            Overrides overrides,
            Rankings rankings,
            Catalogs catalogs) {
        this.catalogs = catalogs;
        this.counts = counts;
        this.timeline = timeline;
        this.traffic = traffic;
        this.rates = rates;
        this.trends = trends;
        this.overrides = overrides;
        this.rankings = rankings;
    }

    /** Worst first, then by name. */
    List<CircuitSummary> survey() {
        Map<CircuitName, TrafficLog.Sums> sums = traffic.sums();
        Map<CircuitName, Double> perSecond = rates.all();
        return counts.all().stream()
                .map(counted -> CircuitSummary.of(counted, sums.get(counted.name()), perSecond.get(counted.name())))
                .sorted(CircuitSummary.WORST_FIRST)
                .toList();
    }

    List<Circuit> describe(List<CircuitSummary> circuits, boolean withTrends) {
        if (circuits.isEmpty()) {
            return List.of();
        }
        Map<CircuitName, Double> perSecond = new HashMap<>();
        circuits.forEach(circuit ->
                perSecond.put(circuit.counted().name(), circuit.rates().calls()));
        Map<CircuitName, RecentTraffic> recent = traffic.recent(perSecond);
        Map<CircuitName, Trends.Trend> trend = withTrends ? trends.of(perSecond.keySet()) : Map.of();
        Map<CircuitName, Event> trips = new HashMap<>();
        timeline.trips(troubles(circuits)).forEach(trip -> trips.put(CircuitName.of(trip), trip));
        RankedOverrides active = rankings.of(overrides.active());
        PolicyIndex saved = catalogs.latest().savedPolicies();
        List<Circuit> described = new ArrayList<>();
        for (CircuitSummary summary : circuits) {
            CircuitInstances circuit = summary.counted();
            Ownership ownership = Ownership.of(circuit.name(), saved);
            described.add(new Circuit(
                    circuit.service(),
                    circuit.endpoint(),
                    summary.dependency(),
                    ownership.owner(),
                    ownership.runbook(),
                    circuit.state(),
                    summary.failing(),
                    circuit.observeOnly(),
                    isInDrill(circuit, recent.get(circuit.name())),
                    circuit.instances(),
                    circuit.since(),
                    circuit.nextTrialAt(),
                    trips.get(circuit.name()),
                    circuit.policies(),
                    matching(active, circuit),
                    circuit.overrideIds(),
                    recent.get(circuit.name()),
                    trend.get(circuit.name())));
        }
        return described;
    }

    static List<Timeline.Trouble> troubles(List<CircuitSummary> circuits) {
        List<Timeline.Trouble> troubles = new ArrayList<>();
        for (CircuitSummary circuit : circuits) {
            Instant since = circuit.counted().since();
            if (since != null) {
                troubles.add(new Timeline.Trouble(circuit.service(), circuit.endpoint(), since));
            }
        }
        return troubles;
    }

    private static boolean isInDrill(CircuitInstances circuit, @Nullable RecentTraffic traffic) {
        return circuit.since() != null
                ? circuit.trippedByDrill()
                : traffic != null && 2 * traffic.drillFailures() > traffic.failures();
    }

    private static List<UUID> matching(RankedOverrides orders, CircuitInstances circuit) {
        return orders.matching(circuit.service(), circuit.endpoint()).stream()
                .map(OverrideOrder::id)
                .toList();
    }
}
