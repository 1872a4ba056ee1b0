package dev.fusebox.controlplane.traffic;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.Report;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges reports per circuit and policy version, and writes them every few seconds. What cannot be written is dropped:
 * written later, it would show as a burst that never happened.
 */
@Startup
@Singleton
public class TrafficLog {
    private static final Duration RECENT = Duration.ofSeconds(30);
    private static final Duration SHORTEST_SPAN = Duration.ofSeconds(1);

    record Key(
            CircuitName circuit,
            @Nullable String policy,
            @Nullable Long policyVersion) {}

    record Row(Key key, Traffic traffic) {}

    record Stored(CircuitName circuit, Instant time, Traffic traffic) {
        Stored plus(Stored other) {
            return new Stored(circuit, time.isAfter(other.time) ? time : other.time, traffic.plus(other.traffic));
        }
    }

    private final Map<Key, Traffic> unwritten = new ConcurrentHashMap<>();
    private final Sql sql;
    private final Changes changes;
    private final Clock clock;

    TrafficLog(Sql sql, Changes changes, Clock clock, Chores chores) {
        this.sql = sql;
        this.changes = changes;
        this.clock = clock;
        chores.add("record traffic", Duration.ofSeconds(2), this::write);
    }

    public void add(String service, Report report) {
        report.getEndpointsList().forEach(message -> {
            Key key = new Key(
                    new CircuitName(service, Texts.checkName("endpoint", message.getEndpoint())),
                    message.hasPolicy() ? Texts.clean(message.getPolicy().getName(), Texts.MAX_NAME) : null,
                    message.hasPolicy() ? message.getPolicy().getVersion() : null);
            unwritten.merge(key, TrafficMessages.fromMessage(message), Traffic::plus);
        });
    }

    /** Each circuit comes with the start of its oldest instance, since a young one has had less time to make calls. */
    public Map<CircuitName, RecentTraffic> recent(Map<CircuitName, Instant> circuits) {
        Map<CircuitName, Stored> sums = new HashMap<>();
        sql.query(Stored.class, """
                select to_jsonb(circuit) as circuit, time, jsonb_build_object(
                    'counts', counts, 'successLatency', success_latency, 'failureLatency', failure_latency,
                    'exceptions', exceptions, 'peakConcurrency', peak_concurrency, 'idempotent', idempotent) as traffic
                from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                join traffic using (service, endpoint)
                where time > ?
                """, circuits.keySet(), clock.instant().minus(RECENT))
                .forEach(row -> sums.merge(row.circuit(), row, Stored::plus));
        Map<CircuitName, RecentTraffic> recent = new HashMap<>();
        sums.forEach((circuit, sum) -> {
            long lived = Duration.between(Objects.requireNonNull(circuits.get(circuit)), sum.time())
                    .toMillis();
            Duration span = Duration.ofMillis(Math.max(SHORTEST_SPAN.toMillis(), Math.min(lived, RECENT.toMillis())));
            recent.put(circuit, RecentTraffic.of(sum.traffic(), span));
        });
        return recent;
    }

    /** Deletes some of the rows that are older, and returns how many. */
    public int prune(Instant olderThan, int atMost) {
        return sql.update(
                "delete from traffic where ctid = any (array(select ctid from traffic where time < ? limit ?))",
                olderThan,
                atMost);
    }

    private void write() {
        List<Row> rows = new ArrayList<>();
        unwritten.keySet().forEach(key -> rows.add(new Row(key, Objects.requireNonNull(unwritten.remove(key)))));
        if (rows.isEmpty()) {
            return;
        }
        sql.update("""
                insert into traffic (service, endpoint, policy, policy_version, time, counts, success_latency, failure_latency,
                                     exceptions, peak_concurrency, idempotent)
                select key -> 'circuit' ->> 'service', key -> 'circuit' ->> 'endpoint', key ->> 'policy', (key ->> 'policyVersion')::bigint, ?,
                       traffic -> 'counts', traffic -> 'successLatency', traffic -> 'failureLatency', traffic -> 'exceptions',
                       (traffic ->> 'peakConcurrency')::int, (traffic ->> 'idempotent')::boolean
                from jsonb_to_recordset(?::jsonb) as given (key jsonb, traffic jsonb)
                """, clock.instant(), rows);
        changes.announce(Topic.CIRCUITS, Topic.AGENTS);
    }
}
