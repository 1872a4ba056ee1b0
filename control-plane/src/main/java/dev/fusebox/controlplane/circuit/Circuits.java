package dev.fusebox.controlplane.circuit;

import dev.fusebox.controlplane.circuit.Circuit.InstanceCounts;
import dev.fusebox.controlplane.circuit.Circuit.PolicyInUse;
import dev.fusebox.controlplane.history.Event;
import dev.fusebox.controlplane.history.Timeline;
import dev.fusebox.controlplane.override.OverrideOrder;
import dev.fusebox.controlplane.override.Overrides;
import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.controlplane.traffic.CircuitName;
import dev.fusebox.controlplane.traffic.RecentTraffic;
import dev.fusebox.controlplane.traffic.TrafficLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts the instances of every circuit, and fills in the rest only for those that are shown. */
@Singleton
class Circuits {
    record Counted(
            String service,
            String endpoint,
            InstanceCounts instances,
            @Nullable Instant since,
            @Nullable Instant nextTrialAt,
            Instant oldestStart,
            List<PolicyInUse> policies,
            List<String> overrideIds) {

        CircuitName name() {
            return new CircuitName(service, endpoint);
        }
    }

    private final Sql sql;
    private final Timeline timeline;
    private final TrafficLog traffic;
    private final Overrides overrides;

    Circuits(Sql sql, Timeline timeline, TrafficLog traffic, Overrides overrides) {
        this.sql = sql;
        this.timeline = timeline;
        this.traffic = traffic;
        this.overrides = overrides;
    }

    /** Worst first, then by name. A null filter passes everything. */
    List<Counted> count(@Nullable String service, @Nullable String endpoint) {
        List<Counted> counted = sql.query(Counted.class, """
                select service, endpoint,
                    jsonb_build_object(
                        'closed', count(*) filter (where reachable and forced is null and state = 'closed'),
                        'open', count(*) filter (where reachable and forced is null and state = 'open'),
                        'halfOpen', count(*) filter (where reachable and forced is null and state = 'half-open'),
                        'forcedOpen', count(*) filter (where reachable and forced = 'open'),
                        'forcedClosed', count(*) filter (where reachable and forced = 'closed'),
                        'unknown', count(*) filter (where not reachable)) as instances,
                    min(since) filter (where reachable and state <> 'closed') as since,
                    min(next_trial_at) filter (where reachable and forced is null) as "nextTrialAt",
                    min(started_at) as "oldestStart",
                    coalesce(jsonb_agg(distinct jsonb_build_object('name', policy, 'version', policy_version))
                        filter (where reachable and policy is not null), '[]') as policies,
                    coalesce(jsonb_agg(distinct override_id) filter (where reachable and override_id is not null), '[]') as "overrideIds"
                from agent_presence join endpoint_state using (start_id)
                where not departed and coalesce(service = ?, true) and coalesce(endpoint = ?, true)
                group by service, endpoint
                """, service, endpoint);
        return counted.stream()
                .sorted(Comparator.<Counted, Circuit.Condition>comparing(
                                circuit -> circuit.instances().worst())
                        .thenComparing(Counted::service)
                        .thenComparing(Counted::endpoint))
                .toList();
    }

    List<Circuit> describe(List<Counted> circuits) {
        Map<CircuitName, Instant> starts = new HashMap<>();
        circuits.forEach(circuit -> starts.put(circuit.name(), circuit.oldestStart()));
        Map<CircuitName, RecentTraffic> recent = traffic.recent(starts);
        Map<CircuitName, Event> trips = trips(circuits);
        List<OverrideOrder> active = overrides.active();
        return circuits.stream()
                .map(circuit -> new Circuit(
                        circuit.service(),
                        circuit.endpoint(),
                        circuit.instances().worst(),
                        circuit.instances(),
                        circuit.since(),
                        circuit.nextTrialAt(),
                        trips.get(circuit.name()),
                        circuit.policies(),
                        active.stream()
                                .filter(order -> order.scope().reachesService(circuit.service())
                                        && order.scope().matchesEndpoint(circuit.endpoint()))
                                .map(OverrideOrder::id)
                                .toList(),
                        circuit.overrideIds(),
                        recent.get(circuit.name())))
                .toList();
    }

    private Map<CircuitName, Event> trips(List<Counted> circuits) {
        List<Timeline.Trouble> troubled = new ArrayList<>();
        for (Counted circuit : circuits) {
            if (circuit.since() != null) {
                troubled.add(new Timeline.Trouble(circuit.service(), circuit.endpoint(), circuit.since()));
            }
        }
        Map<CircuitName, Event> trips = new HashMap<>();
        timeline.trips(troubled)
                .forEach(trip ->
                        trips.put(new CircuitName(Objects.requireNonNull(trip.service()), trip.endpoint()), trip));
        return trips;
    }
}
