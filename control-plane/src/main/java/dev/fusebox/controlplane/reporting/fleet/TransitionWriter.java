package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.Dropped;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts transitions on the timeline. One that takes another's place also takes over its count of those that were dropped. The
 * caller's transaction holds the agents' rows, so no other replica writes theirs meanwhile.
 */
@Singleton
class TransitionWriter {
    record Key(UUID startId, long number) {}

    record Deleted(UUID startId, long number, @Nullable Dropped droppedBefore) {}

    record Count(UUID startId, long count) {}

    private final Sql sql;
    private final Timeline timeline;

    TransitionWriter(Sql sql, Timeline timeline) {
        this.sql = sql;
        this.timeline = timeline;
    }

    /** Returns how many it dropped. */
    long write(List<PendingWrite> batch) {
        Map<Key, PendingWrite.Transition> unstored = unstored(batch);
        Map<Key, Dropped> replaced = deleteReplaced(unstored);
        Map<Key, NewEvent> events = new LinkedHashMap<>();
        Map<UUID, Long> dropped = new HashMap<>();
        unstored.forEach((key, transition) -> {
            NewEvent event = transition.event();
            Key old = new Key(key.startId(), transition.replaces());
            NewEvent unwritten = events.remove(old);
            Dropped missing = unwritten == null
                    ? replaced.get(old)
                    : Dropped.ONE_OVER_ALLOWANCE.plus(details(unwritten).droppedBefore());
            if (event != null) {
                events.put(
                        key, missing == null ? event : event.with(details(event).after(missing)));
            }
            if (event == null || missing != null) {
                dropped.merge(key.startId(), 1L, Long::sum);
            }
        });
        if (!events.isEmpty()) {
            timeline.record(events.values());
        }
        if (!dropped.isEmpty()) {
            count(dropped);
        }
        return dropped.values().stream().mapToLong(Long::longValue).sum();
    }

    /** An agent sends its transitions in order, so all up to the last that is stored have been stored or counted. */
    private Map<Key, PendingWrite.Transition> unstored(List<PendingWrite> batch) {
        List<PendingWrite> parts =
                batch.stream().filter(part -> !part.transitions().isEmpty()).toList();
        Map<Key, PendingWrite.Transition> unstored = new LinkedHashMap<>();
        if (parts.isEmpty()) {
            return unstored;
        }
        Map<UUID, Long> last =
                sql
                        .query(
                                Key.class,
                                """
                select given::uuid as "startId", coalesce((select max(number) from event where start_id = given::uuid), 0) as number
                from jsonb_array_elements_text(?::jsonb) as given
                """,
                                parts.stream().map(TransitionWriter::startId).toList())
                        .stream()
                        .collect(Collectors.toMap(Key::startId, Key::number));
        for (PendingWrite part : parts) {
            part.transitions().stream()
                    .filter(transition -> transition.number() > last.getOrDefault(startId(part), 0L))
                    .forEach(transition -> unstored.put(new Key(startId(part), transition.number()), transition));
        }
        return unstored;
    }

    /** Gives, for each one that was in the database, what is missing now that it is gone. */
    private Map<Key, Dropped> deleteReplaced(Map<Key, PendingWrite.Transition> unstored) {
        List<Key> keys = new ArrayList<>();
        unstored.forEach((key, transition) -> {
            Key old = new Key(key.startId(), transition.replaces());
            if (old.number() > 0 && !unstored.containsKey(old)) {
                keys.add(old);
            }
        });
        if (keys.isEmpty()) {
            return Map.of();
        }
        return sql.query(Deleted.class, """
                delete from event using jsonb_to_recordset(?::jsonb) as given ("startId" uuid, number bigint)
                where (event.start_id, event.number) = (given."startId", given.number)
                returning given."startId", given.number, details -> 'droppedBefore' as "droppedBefore"
                """, keys).stream()
                .collect(Collectors.toMap(
                        row -> new Key(row.startId(), row.number()),
                        row -> Dropped.ONE_OVER_ALLOWANCE.plus(row.droppedBefore())));
    }

    private void count(Map<UUID, Long> dropped) {
        sql.update(
                """
                update agent set dropped_by_server = dropped_by_server + given.count
                from jsonb_to_recordset(?::jsonb) as given ("startId" uuid, count bigint) where start_id = given."startId"
                """,
                dropped.entrySet().stream()
                        .map(entry -> new Count(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private static UUID startId(PendingWrite part) {
        return part.agent().identity().startId();
    }

    private static Details.OfTransition details(NewEvent event) {
        return (Details.OfTransition) event.details();
    }
}
