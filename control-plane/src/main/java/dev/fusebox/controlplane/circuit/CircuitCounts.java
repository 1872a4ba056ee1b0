package dev.fusebox.controlplane.circuit;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.store.Sql;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the instances of every circuit, once for each change to the fleet however many ask. */
@Singleton
public class CircuitCounts {
    /** An endpoint's instances as their states were reported, with those that no override holds counted as closed. */
    record Whole(
            String endpoint,
            Circuit.StateCounts instances,
            boolean observeOnly,
            List<Circuit.PolicyInUse> policies,
            List<String> overrideIds) {}

    /** An endpoint's breakers that are not closed. */
    record Troubled(@Nullable Instant since, @Nullable Instant nextTrialAt, int lost, int open, int halfOpen) {
        static final Troubled NONE = new Troubled(null, null, 0, 0, 0);
    }

    /**
     * @param digest of which endpoint sets its instances have
     * @param endpoints null if they are known for that digest
     */
    record Service(String name, String digest, @Nullable List<Whole> endpoints, Map<String, Troubled> troubled) {}

    record Known(String digest, List<Whole> endpoints) {}

    private final Sql sql;
    private final Supplier<List<Counted>> all;

    /** By service. Going through the endpoint sets is most of the work, and few of them change from one count to the next. */
    private volatile Map<String, Known> known = Map.of();

    CircuitCounts(Sql sql, Changes changes) {
        this.sql = sql;
        this.all = changes.cache(Topic.AGENTS, this::count);
    }

    /** By service, then by endpoint. */
    public List<Counted> all() {
        return all.get();
    }

    public Map<Circuit.Condition, Long> byState() {
        return all().stream().collect(Collectors.groupingBy(Counted::state, Collectors.counting()));
    }

    private List<Counted> count() {
        Map<String, Known> before = known;
        Map<String, Known> after = new HashMap<>();
        List<Counted> counted = new ArrayList<>();
        for (Service service : read(before.values().stream().map(Known::digest).toList())) {
            List<Whole> endpoints = service.endpoints() == null
                    ? Objects.requireNonNull(before.get(service.name())).endpoints()
                    : service.endpoints().stream()
                            .sorted(Comparator.comparing(Whole::endpoint))
                            .toList();
            after.put(service.name(), new Known(service.digest(), endpoints));
            endpoints.forEach(whole -> counted.add(
                    counted(service.name(), whole, service.troubled().getOrDefault(whole.endpoint(), Troubled.NONE))));
        }
        known = after;
        return List.copyOf(counted);
    }

    private static Counted counted(String service, Whole whole, Troubled troubled) {
        Circuit.StateCounts all = whole.instances();
        Circuit.StateCounts instances = new Circuit.StateCounts(
                all.closed() - troubled.open() - troubled.halfOpen(),
                troubled.open(),
                troubled.halfOpen(),
                all.forcedOpen(),
                all.forcedClosed(),
                all.unknown());
        return new Counted(
                service,
                whole.endpoint(),
                instances,
                troubled.since(),
                troubled.nextTrialAt(),
                troubled.lost(),
                whole.observeOnly(),
                whole.policies(),
                whole.overrideIds());
    }

    private List<Service> read(List<String> knownDigests) {
        List<Service> services = sql.query(Service.class, """
                with counted as (
                    select start_id, service, endpoint_set, reachable
                    from agent_presence agent left join silent_service silent using (service)
                    where not departed or (not said_goodbye and agent.last_contact > silent.last_contact - interval '5 minutes')),
                cohort as (
                    select service, endpoint_set, reachable, count(*) as size
                    from counted group by service, endpoint_set, reachable),
                summary as (
                    select service, jsonb_agg(cohort order by endpoint_set, reachable) as cohorts from cohort group by service),
                troubled as (
                    select service, endpoint, min(since) filter (where reachable) as since, count(*) filter (where not reachable) as lost,
                        min(next_trial_at) filter (where reachable and not forced) as next_trial_at,
                        count(*) filter (where reachable and not forced and state = 'open') as open,
                        count(*) filter (where reachable and not forced and state = 'half-open') as half_open
                    from counted join troubled_breaker using (start_id)
                    group by service, endpoint),
                troubles as (
                    select service, json_object_agg(endpoint, json_build_object('since', since, 'nextTrialAt', next_trial_at,
                        'lost', lost, 'open', open, 'halfOpen', half_open)) as troubled
                    from troubled group by service)
                select service as name, digest, coalesce(troubled, '{}') as troubled,
                    case when digest not in (select jsonb_array_elements_text(?::jsonb)) then (
                        select coalesce(json_agg(whole), '[]') from (
                            select endpoint, coalesce(bool_and("observeOnly") filter (where reachable), false) as "observeOnly",
                                json_build_object('open', 0, 'halfOpen', 0,
                                    'closed', coalesce(sum(size) filter (where reachable and forced is null), 0),
                                    'forcedOpen', coalesce(sum(size) filter (where reachable and forced = 'open'), 0),
                                    'forcedClosed', coalesce(sum(size) filter (where reachable and forced = 'closed'), 0),
                                    'unknown', coalesce(sum(size) filter (where not reachable), 0)) as instances,
                                coalesce(jsonb_agg(distinct jsonb_build_object('name', policy, 'version', "policyVersion"))
                                    filter (where reachable and policy is not null), '[]') as policies,
                                coalesce(json_agg(distinct "overrideId") filter (where reachable and "overrideId" is not null), '[]') as "overrideIds"
                            from jsonb_to_recordset(cohorts) as cohort (endpoint_set text, reachable boolean, size int),
                                jsonb_to_recordset((select endpoints from endpoint_set known where known.digest = cohort.endpoint_set))
                                    as one (endpoint text, forced text, "overrideId" text, policy text, "policyVersion" bigint, "observeOnly" boolean)
                            group by endpoint) whole)
                    end as endpoints
                from summary left join troubles using (service), encode(sha256(convert_to(cohorts::text, 'utf8')), 'base64') as digest
                """, knownDigests);
        return services.stream().sorted(Comparator.comparing(Service::name)).toList();
    }
}
