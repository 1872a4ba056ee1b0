package dev.fusebox.controlplane.history;

import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes and reads events. A write joins its caller's transaction, so a change and its audit row commit together. */
@Singleton
public class Timeline {
    private static final String AS_EVENT = """
            details || jsonb_build_object('id', id, 'type', type, 'time', time,
                'service', event.service, 'endpoint', event.endpoint, 'instance', instance) as event
            """;

    /** A circuit that has not been wholly closed since the given time. */
    public record Trouble(String service, String endpoint, Instant since) {}

    record Query(
            @Nullable EventType type,
            @Nullable String service,
            @Nullable String endpoint,
            @Nullable String instance) {}

    record Position(Instant time, long id) {
        static final Position END = new Position(Instant.parse("9999-01-01T00:00:00Z"), 0);
    }

    record Found(Event event) {}

    private final Sql sql;

    Timeline(Sql sql) {
        this.sql = sql;
    }

    public void record(NewEvent event) {
        record(List.of(event));
    }

    /** A transition's time is an estimate, so it is kept from coming before one that an earlier stream delivered. */
    public void record(Collection<NewEvent> events) {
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
        return events("""
                select trip.event
                from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text, since timestamptz),
                lateral (
                    select %s from event
                    where event.endpoint = circuit.endpoint and event.service = circuit.service
                      and time >= circuit.since - interval '1 second' and details ->> 'to' = 'open'
                    order by details ->> 'from' = 'closed' desc, time desc limit 1) trip
                """.formatted(AS_EVENT), circuits);
    }

    /** Newest first. */
    List<Event> before(Position position, Query query, int limit) {
        return events(
                """
                select %s from event
                where (time, id) < (?, ?)
                  and coalesce(type = ?, true)
                  and (?::text is null or service = ?) and (?::text is null or endpoint = ?) and (?::text is null or instance = ?)
                order by time desc, id desc limit ?
                """.formatted(AS_EVENT),
                position.time(),
                position.id(),
                query.type() == null ? null : Choices.word(query.type()),
                query.service(),
                query.service(),
                query.endpoint(),
                query.endpoint(),
                query.instance(),
                query.instance(),
                limit);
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
