package dev.fusebox.controlplane.traffic;

import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Reads and prunes what {@link TrafficWriter} has written. */
@Singleton
public class TrafficLog {
    private static final Duration RECENT = Duration.ofSeconds(30);
    private static final Duration SHORTEST_SPAN = Duration.ofSeconds(1);

    record Stored(CircuitName circuit, Instant time, Traffic traffic) {
        Stored plus(Stored other) {
            return new Stored(circuit, time.isAfter(other.time) ? time : other.time, traffic.plus(other.traffic));
        }
    }

    private final Sql sql;
    private final Clock clock;

    TrafficLog(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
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
}
