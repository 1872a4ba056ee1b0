package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.controlplane.platform.api.IdempotencyKeys;
import dev.fusebox.controlplane.platform.store.EndpointSql;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes and reads events. A write joins its caller's transaction, so a change, its audit row and its request's idempotency key commit together. */
@Singleton
public class Timeline {
    static final String IS_TRIP = "details ->> 'from' = 'closed' and details ->> 'to' = 'open'";

    /** An event from a newer release is left to its replicas. */
    private static final String IS_KNOWN = "type in ('" + String.join("', '", Choices.words(EventType.class)) + "')";

    private static final String AS_EVENT = """
            details || jsonb_build_object('id', id, 'type', type, 'time', time,
                'service', event.service, 'endpoint', event.endpoint, 'instance', instance) as event
            """;

    /** A circuit that has not been wholly closed since the given time. */
    public record Trouble(String service, String endpoint, Instant since) {}

    /** How many breakers left closed in one step of time, and when the first did. */
    public record Trips(Instant time, long count) {}

    record Position(Instant time, long id) {
        static final Position END = new Position(Instant.parse("9999-01-01T00:00:00Z"), 0);
    }

    record Found(Event event) {}

    record Openings(long version, long count) {}

    private final Sql sql;
    private final IdempotencyKeys keys;

    Timeline(Sql sql, IdempotencyKeys keys) {
        this.sql = sql;
        this.keys = keys;
    }

    public void record(NewEvent event) {
        record(List.of(event));
    }

    /** A transition's time is an estimate, so it is kept from coming before one that an earlier stream delivered. */
    public void record(Collection<NewEvent> events) {
        keys.claim();
        sql.update("""
                insert into event (type, time, service, endpoint, instance, details, start_id, number)
                select type,
                       greatest(time, (select earlier.time from event earlier
                                       where earlier.start_id = given."startId" and earlier.number < given.number
                                       order by earlier.number desc limit 1)),
                       service, endpoint, instance, details, "startId", number
                from jsonb_to_recordset(?::jsonb)
                    as given (type text, time timestamptz, service text, endpoint text, instance text, details jsonb, "startId" uuid, number bigint)
                on conflict (start_id, number) do nothing
                """, events);
    }

    /** For each circuit, the opening that explains it: its latest trip from closed, or else its latest failed trial. */
    public List<Event> trips(Collection<Trouble> circuits) {
        String own =
                "event.endpoint = circuit.endpoint and event.service = circuit.service and time >= circuit.since - interval '1 second'";
        return events("""
                select trip.event
                from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text, since timestamptz),
                     lateral (
                         (select %1$s from event where %2$s and %3$s order by time desc limit 1)
                         union all
                         (select %1$s from event where %2$s and details ->> 'to' = 'open' order by time desc limit 1)
                         limit 1) trip
                """.formatted(AS_EVENT, own, IS_TRIP), circuits);
    }

    /** For each circuit, the last policy edit or override that reached it in the half hour before its trouble began. */
    public List<Event> changesBefore(Collection<Trouble> circuits) {
        return events(
                """
                select change.event
                from jsonb_to_recordset(?::jsonb) as circuit (service text, name text, since timestamptz),
                     lateral (
                         select %s from event
                         where type <> 'transition' and type <> 'reset' and type not like 'shadow-%%' and type <> 'canary-promoted'
                           and time between circuit.since - interval '30 minutes' and circuit.since
                           and %s and %s and %s
                            order by time desc limit 1) change
                """.formatted(AS_EVENT, IS_KNOWN, reaches("circuit.service"), covers("circuit.name")),
                circuits.stream()
                        .map(one -> Map.of("service", one.service(), "name", one.endpoint(), "since", one.since()))
                        .toList());
    }

    public List<Trips> countTrips(String service, String endpoint, Instant from, Duration step) {
        return sql.query(Trips.class, """
                select min(time) as time, count(*) from event
                where endpoint = ? and service = ? and time >= ? and %s
                group by floor(extract(epoch from time) / ?) order by 1
                """.formatted(IS_TRIP), endpoint, service, from, step.toSeconds());
    }

    /** How often breakers opened under each version of a policy since then, from closed or after their trials. */
    public Map<Long, Long> countOpenings(String policy, Collection<?> circuits, Instant from) {
        return sql.query(Openings.class, """
                select details -> 'policyVersion' as version, count(*)
                from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text) join event using (service, endpoint)
                where time >= ? and details ->> 'to' = 'open' and details ->> 'policy' = ?
                group by 1
                """, circuits, from, policy).stream()
                .collect(Collectors.toMap(Openings::version, Openings::count));
    }

    /** The SQL for an event whose endpoint, or the one that its policy had before, matches this name. */
    static String covers(String name) {
        return """
                exists (select from (values (%s::text)) as one (given), unnest(array[event.endpoint, details #>> '{previous,endpoint}']) pattern
                        where %s)
                """.formatted(name, EndpointSql.matches("pattern", "given"));
    }

    /** The same for a service, which a change for one instance reaches only if it has that instance. In both, the name appears once. */
    static String reaches(String service) {
        return """
                (select coalesce(event.service = given, event.instance is null
                                 or exists (select from agent where (agent.service, agent.instance) = (given, event.instance)))
                            or (details -> 'previous' is not null and coalesce(details #>> '{previous,service}' = given, true))
                 from (values (%s::text)) as one (given))
                """.formatted(service);
    }

    /** Newest first. */
    List<Event> before(Position position, List<EventFilter.Clause> clauses, int limit) {
        List<Object> values = new ArrayList<>(List.of(position.time(), position.id()));
        StringBuilder where = new StringBuilder("(time, id) < (?, ?) and " + IS_KNOWN);
        for (EventFilter.Clause clause : clauses) {
            where.append(" and ").append(clause.sql());
            values.addAll(clause.values());
        }
        values.add(limit);
        return events(
                "select %s from event where %s order by time desc, id desc limit ?".formatted(AS_EVENT, where),
                values.toArray());
    }

    /** Deletes some of the transitions that are older, and returns how many. The audit trail is never pruned. */
    public int pruneTransitions(Instant olderThan, int atMost) {
        return sql.update(
                "delete from event where id in (select id from event where type = 'transition' and time < ? limit ?)",
                olderThan,
                atMost);
    }

    private List<Event> events(String query, @Nullable Object... parameters) {
        return sql.query(Found.class, query, parameters).stream()
                .map(Found::event)
                .toList();
    }
}
