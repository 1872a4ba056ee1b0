package dev.fusebox.controlplane.traffic;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.Report;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges reports per circuit and policy version, and writes them every few seconds: less often the more circuits there are.
 * What cannot be written is dropped, since written later it would show as a burst that never happened.
 */
@Startup
@Singleton
public class TrafficWriter {
    private static final Duration TICK = Duration.ofSeconds(2);
    private static final int ROWS_PER_TICK = 500;
    private static final int LONGEST_WAIT_IN_TICKS = 5;
    private static final int ROWS_PER_STATEMENT = 2000;
    private static final int MAX_UNWRITTEN = 50_000;
    private static final int MAX_OF_A_SERVICE = 15_000;
    private static final int MAX_OF_A_CIRCUIT = 8;

    record Key(
            String service,
            String endpoint,
            @Nullable String policy,
            @Nullable Long policyVersion) {}

    record Row(Key key, Traffic traffic, int instances, double lowestRate, double highestRate, Merged.Worst worst) {}

    private final Map<Key, Merged> unwritten = new ConcurrentHashMap<>();
    private final Map<Object, Integer> rowsTaken = new ConcurrentHashMap<>();
    private final Sql sql;
    private final Changes changes;
    private final Clock clock;
    private final io.micrometer.core.instrument.Counter dropped;
    private int ticksWaited;

    TrafficWriter(Sql sql, Changes changes, Clock clock, Chores chores, MeterRegistry meters) {
        this.sql = sql;
        this.changes = changes;
        this.clock = clock;
        this.dropped = meters.counter("fusebox.dropped", "kind", "traffic");
        chores.add("record traffic", TICK, this::tick);
    }

    /** The reporter stands for the instance's stream. Only endpoints whose state it has given are taken. */
    public void add(Object reporter, String service, String instance, Report report, Predicate<String> knownEndpoint) {
        for (var message : report.getEndpointsList()) {
            Key key = new Key(
                    service,
                    message.getEndpoint(),
                    message.hasPolicy() ? Texts.clean(message.getPolicy().getName(), Texts.MAX_NAME) : null,
                    message.hasPolicy() ? message.getPolicy().getVersion() : null);
            if (knownEndpoint.test(key.endpoint()) && (unwritten.containsKey(key) || makeRoomFor(key))) {
                unwritten.merge(
                        key,
                        Merged.of(reporter, instance, report.getIntervalMs(), TrafficMessages.fromMessage(message)),
                        Merged::plus);
            } else {
                dropped.increment();
            }
        }
    }

    /** No circuit and no service can use up the room of the others. */
    private boolean makeRoomFor(Key key) {
        return rowsTaken.merge(new CircuitName(key.service(), key.endpoint()), 1, Integer::sum) <= MAX_OF_A_CIRCUIT
                && rowsTaken.merge(key.service(), 1, Integer::sum) <= MAX_OF_A_SERVICE
                && unwritten.size() < MAX_UNWRITTEN;
    }

    private void tick() {
        if (++ticksWaited < Math.min(LONGEST_WAIT_IN_TICKS, 1.0 * unwritten.size() / ROWS_PER_TICK)) {
            return;
        }
        ticksWaited = 0;
        rowsTaken.clear();
        List<Row> rows = new ArrayList<>();
        for (Key key : List.copyOf(unwritten.keySet())) {
            Merged merged = Objects.requireNonNull(unwritten.remove(key));
            rows.add(new Row(
                    key,
                    merged.traffic(),
                    merged.reporters().size(),
                    merged.lowestRate(),
                    merged.highestRate(),
                    merged.worst()));
        }
        Instant now = clock.instant();
        for (int from = 0; from < rows.size(); from += ROWS_PER_STATEMENT) {
            try {
                insert(rows.subList(from, Math.min(from + ROWS_PER_STATEMENT, rows.size())), now);
            } catch (RuntimeException e) {
                dropped.increment(rows.size() - from);
                throw e;
            }
        }
        if (!rows.isEmpty()) {
            changes.announce(Topic.CIRCUITS);
        }
    }

    private void insert(List<Row> rows, Instant now) {
        sql.update("""
                insert into traffic (service, endpoint, policy, policy_version, time, counts, success_latency, failure_latency,
                                     exceptions, peak_concurrency, idempotent, instances, lowest_rate, highest_rate, worst)
                select key ->> 'service', key ->> 'endpoint', key ->> 'policy', (key ->> 'policyVersion')::bigint, ?,
                       traffic -> 'counts', traffic -> 'successLatency', traffic -> 'failureLatency', traffic -> 'exceptions',
                       (traffic ->> 'peakConcurrency')::int, (traffic ->> 'idempotent')::boolean, instances, "lowestRate", "highestRate", worst
                from jsonb_to_recordset(?::jsonb)
                    as given (key jsonb, traffic jsonb, instances int, "lowestRate" real, "highestRate" real, worst jsonb)
                """, now, rows);
    }
}
