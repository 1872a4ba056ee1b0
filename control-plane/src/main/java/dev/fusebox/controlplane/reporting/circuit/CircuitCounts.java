package dev.fusebox.controlplane.reporting.circuit;

import com.google.common.collect.Iterables;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the instances of every circuit, once for each change to the fleet however many ask. */
@Singleton
public class CircuitCounts {
    private static final int SETS_AT_ONCE = 50;

    /** The instances of a service that have reported the same endpoint set. */
    record Cohort(String service, String endpointSet, boolean reachable, int size) {}

    /** An endpoint's breakers that are not closed. */
    record Troubled(
            @Nullable Instant since, @Nullable Instant nextTrialAt, int lost, int open, int halfOpen, boolean drill) {}

    record Drilled(String endpoint) {}

    record Service(String name, List<Cohort> cohorts, Map<String, Troubled> troubled) {}

    record EndpointSet(String digest, List<EndpointTally.State> endpoints) {}

    private final Sql sql;
    private final Supplier<List<CircuitInstances>> all;
    private final Supplier<List<CircuitInstances>> withoutDrills;

    /** Each service's circuits as if no breaker had tripped. Reading endpoint sets is most of the work, and few of them change. */
    private volatile Map<List<Cohort>, List<CircuitInstances>> known = Map.of();

    CircuitCounts(Sql sql, Changes changes) {
        this.sql = sql;
        this.all = changes.cache(Topic.AGENTS, () -> count(true));
        this.withoutDrills = changes.cache(Topic.AGENTS, () -> hasDrills() ? count(false) : all());
    }

    /** By service, then by endpoint. */
    public List<CircuitInstances> all() {
        return all.get();
    }

    /** The same as an alarm should see them: breakers that a drill has opened count as closed. */
    public List<CircuitInstances> withoutDrills() {
        return withoutDrills.get();
    }

    /** Without drills. */
    public Map<Circuit.Condition, Long> byState() {
        return withoutDrills().stream().collect(Collectors.groupingBy(CircuitInstances::state, Collectors.counting()));
    }

    private boolean hasDrills() {
        return !sql.query(Drilled.class, "select endpoint from troubled_breaker where drill limit 1")
                .isEmpty();
    }

    private List<CircuitInstances> count(boolean withDrills) {
        List<Service> services = readServices(withDrills);
        Map<List<Cohort>, List<CircuitInstances>> before = known;
        Map<String, List<CircuitInstances>> changed = tally(services.stream()
                .map(Service::cohorts)
                .filter(cohorts -> !before.containsKey(cohorts))
                .flatMap(List::stream)
                .toList());
        Map<List<Cohort>, List<CircuitInstances>> after = new HashMap<>();
        List<CircuitInstances> counted = new ArrayList<>();
        for (Service service : services) {
            List<CircuitInstances> circuits =
                    before.getOrDefault(service.cohorts(), changed.getOrDefault(service.name(), List.of()));
            after.put(service.cohorts(), circuits);
            circuits.forEach(
                    circuit -> counted.add(withTrips(circuit, service.troubled().get(circuit.endpoint()))));
        }
        known = after;
        return List.copyOf(counted);
    }

    private Map<String, List<CircuitInstances>> tally(List<Cohort> cohorts) {
        Map<String, List<Cohort>> bySet = cohorts.stream().collect(Collectors.groupingBy(Cohort::endpointSet));
        Map<String, Map<String, EndpointTally>> tallies = new HashMap<>();
        for (List<String> digests : Iterables.partition(bySet.keySet(), SETS_AT_ONCE)) {
            for (EndpointSet set : readSets(digests)) {
                for (Cohort cohort : bySet.getOrDefault(set.digest(), List.of())) {
                    Map<String, EndpointTally> own =
                            tallies.computeIfAbsent(cohort.service(), service -> new TreeMap<>());
                    set.endpoints()
                            .forEach(state -> own.computeIfAbsent(state.endpoint(), endpoint -> new EndpointTally())
                                    .add(state, cohort.reachable(), cohort.size()));
                }
            }
        }
        Map<String, List<CircuitInstances>> circuits = new HashMap<>();
        tallies.forEach((service, own) -> circuits.put(
                service,
                own.entrySet().stream()
                        .map(tally -> tally.getValue().asClosed(service, tally.getKey()))
                        .toList()));
        return circuits;
    }

    private static CircuitInstances withTrips(CircuitInstances closed, @Nullable Troubled troubled) {
        if (troubled == null) {
            return closed;
        }
        Circuit.StateCounts all = closed.instances();
        Circuit.StateCounts instances = new Circuit.StateCounts(
                all.closed() - troubled.open() - troubled.halfOpen(),
                troubled.open(),
                troubled.halfOpen(),
                all.forcedOpen(),
                all.forcedClosed(),
                all.unknown());
        return new CircuitInstances(
                closed.service(),
                closed.endpoint(),
                instances,
                troubled.since(),
                troubled.nextTrialAt(),
                troubled.lost(),
                closed.observeOnly(),
                closed.policies(),
                closed.overrideIds(),
                troubled.drill());
    }

    private List<EndpointSet> readSets(List<String> digests) {
        return sql.query(
                EndpointSet.class,
                "select digest, endpoints from endpoint_set where digest = any (array(select jsonb_array_elements_text(?::jsonb)))",
                digests);
    }

    private List<Service> readServices(boolean withDrills) {
        List<Service> services = sql.query(Service.class, """
                with counted as (
                    select start_id, service, endpoint_set, reachable
                    from agent_presence agent left join silent_service silent using (service)
                    where not departed or (not said_goodbye and agent.last_contact > silent.last_contact - interval '5 minutes')),
                cohort as (
                    select service, endpoint_set as "endpointSet", reachable, count(*) as size
                    from counted where endpoint_set is not null group by service, endpoint_set, reachable),
                summary as (
                    select service, json_agg(cohort order by "endpointSet", reachable) as cohorts from cohort group by service),
                troubled as (
                    select service, endpoint, min(since) filter (where reachable) as since, count(*) filter (where not reachable) as lost,
                        min(next_trial_at) filter (where reachable and not forced) as next_trial_at,
                        count(*) filter (where reachable and not forced and state = 'open') as open,
                        count(*) filter (where reachable and not forced and state = 'half-open') as half_open, bool_and(drill) as drill
                    from counted join troubled_breaker using (start_id) where ? or not drill
                    group by service, endpoint),
                troubles as (
                    select service, json_object_agg(endpoint, json_build_object('since', since, 'nextTrialAt', next_trial_at,
                        'lost', lost, 'open', open, 'halfOpen', half_open, 'drill', drill)) as troubled
                    from troubled group by service)
                select service as name, cohorts, coalesce(troubled, '{}') as troubled
                from summary left join troubles using (service)
                """, withDrills);
        return services.stream().sorted(Comparator.comparing(Service::name)).toList();
    }
}
