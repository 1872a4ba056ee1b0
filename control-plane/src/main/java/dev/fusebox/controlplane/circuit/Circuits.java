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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the instances of every circuit, and fills in the rest only for those that are shown. */
@Singleton
public class Circuits {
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

    public Map<Circuit.Condition, Long> countByState() {
        return count(null, null).stream()
                .collect(Collectors.groupingBy(circuit -> circuit.instances().worst(), Collectors.counting()));
    }

    /** Worst first, then by name. A null filter passes everything. */
    List<Counted> count(@Nullable String service, @Nullable String endpoint) {
        List<Counted> counted = sql.query(Counted.class, """
                with counted as (
                    select start_id, service, endpoint_set, reachable, started_at
                    from agent_presence agent left join silent_service silent using (service)
                    where coalesce(service = ?, true)
                      and (not departed or (not said_goodbye and agent.last_contact > silent.last_contact - interval '5 minutes'))),
                cohort as (
                    select service, endpoint_set, reachable, count(*) as size, min(started_at) as oldest
                    from counted group by service, endpoint_set, reachable),
                whole as (
                    select service, endpoint, min(oldest) as oldest,
                           coalesce(sum(size) filter (where reachable and forced is null), 0) as unforced,
                           coalesce(sum(size) filter (where reachable and forced = 'open'), 0) as forced_open,
                           coalesce(sum(size) filter (where reachable and forced = 'closed'), 0) as forced_closed,
                           coalesce(sum(size) filter (where not reachable), 0) as unknown,
                           jsonb_agg(distinct jsonb_build_object('name', policy, 'version', "policyVersion"))
                               filter (where reachable and policy is not null) as policies,
                           jsonb_agg(distinct "overrideId") filter (where reachable and "overrideId" is not null) as override_ids
                    from cohort join endpoint_set on digest = cohort.endpoint_set,
                         jsonb_to_recordset(endpoints) as one (endpoint text, forced text, "overrideId" text, policy text, "policyVersion" bigint)
                    where coalesce(endpoint = ?, true)
                    group by service, endpoint),
                troubled as (
                    select service, endpoint, min(since) as since, min(next_trial_at) filter (where not forced) as next_trial_at,
                           count(*) filter (where not forced and state = 'open') as open,
                           count(*) filter (where not forced and state = 'half-open') as half_open
                    from counted join troubled_breaker using (start_id)
                    where reachable
                    group by service, endpoint)
                select service, endpoint, since, next_trial_at as "nextTrialAt", oldest as "oldestStart",
                       jsonb_build_object('closed', unforced - coalesce(open + half_open, 0), 'open', coalesce(open, 0),
                           'halfOpen', coalesce(half_open, 0), 'forcedOpen', forced_open, 'forcedClosed', forced_closed,
                           'unknown', unknown) as instances,
                       coalesce(policies, '[]') as policies, coalesce(override_ids, '[]') as "overrideIds"
                from whole left join troubled using (service, endpoint)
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
                .forEach(trip -> trips.put(
                        new CircuitName(
                                Objects.requireNonNull(trip.service()), Objects.requireNonNull(trip.endpoint())),
                        trip));
        return trips;
    }
}
