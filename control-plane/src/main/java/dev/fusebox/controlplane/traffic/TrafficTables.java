package dev.fusebox.controlplane.traffic;

import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of every tier, in and out. A span of time leaves its start out and takes its end in. */
@Singleton
class TrafficTables {
    record Written(TrafficRow row, long calls, long successes, long failures, long rejections, long crowdedOut) {
        static Written of(TrafficRow row) {
            Traffic traffic = row.merged().traffic();
            return new Written(
                    row,
                    traffic.calls(),
                    traffic.count(Counter.SUCCESSES),
                    traffic.count(Counter.FAILURES),
                    traffic.rejections(),
                    traffic.count(Counter.REJECTED_BULKHEAD, Counter.REJECTED_TIMEOUT));
        }
    }

    record Moment(Instant time) {}

    private final Sql sql;

    TrafficTables(Sql sql) {
        this.sql = sql;
    }

    void insert(Tier tier, Collection<TrafficRow> rows) {
        sql.update("""
                insert into %s (service, endpoint, policy, policy_version, time, since, until, calls, successes, failures, rejections,
                                crowded_out, counts, success_latency, failure_latency, exceptions, peak_concurrency, idempotent,
                                instances, instance_millis, lowest_rate, highest_rate, worst)
                select key ->> 'service', key ->> 'endpoint', key ->> 'policy', (key ->> 'policyVersion')::bigint, time, since, until,
                       calls, successes, failures, rejections, "crowdedOut",
                       traffic -> 'counts', traffic -> 'successLatency', traffic -> 'failureLatency', traffic -> 'exceptions',
                       (traffic ->> 'peakConcurrency')::int, (traffic ->> 'idempotent')::boolean,
                       instances, "instanceMillis", "lowestRate", "highestRate", worst
                from jsonb_to_recordset(?::jsonb) as given ("row" jsonb, calls bigint, successes bigint, failures bigint, rejections bigint, "crowdedOut" bigint),
                     jsonb_to_record(given."row") as one (key jsonb, time timestamptz, merged jsonb),
                     jsonb_to_record(one.merged) as parts (traffic jsonb, since timestamptz, until timestamptz, instances int,
                                                           "instanceMillis" bigint, "lowestRate" real, "highestRate" real, worst jsonb)
                on conflict do nothing
                """.formatted(tier.table), rows.stream().map(Written::of).toList());
    }

    List<TrafficRow> read(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        return sql.query(TrafficRow.class, """
                select json_build_object('service', service, 'endpoint', endpoint, 'policy', policy, 'policyVersion', policy_version) as key,
                       time,
                       json_build_object('since', since, 'until', until, 'instances', instances, 'lowestRate', lowest_rate,
                           'instanceMillis', instance_millis, 'highestRate', highest_rate, 'worst', worst, 'traffic', json_build_object(
                               'counts', counts, 'successLatency', success_latency, 'failureLatency', failure_latency,
                               'exceptions', exceptions, 'peakConcurrency', peak_concurrency, 'idempotent', idempotent)) as merged
                from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                join %s using (service, endpoint)
                where time > ? and time <= ?
                """.formatted(tier.table), circuits, after, through);
    }

    /** Makes this tier's rows of one minute or hour from the finer one's. */
    void addUp(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        insert(
                tier,
                read(tier.finer(), circuits, after, through).stream()
                        .collect(Collectors.toMap(TrafficRow::key, row -> row, TrafficRow::plus))
                        .values());
    }

    void delete(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        sql.update("""
                delete from %s old using jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                where (old.service, old.endpoint) = (circuit.service, circuit.endpoint) and time > ? and time <= ?
                """.formatted(tier.table), circuits, after, through);
    }

    List<CircuitName> circuits(Tier tier, Instant after, Instant through) {
        return sql.query(
                CircuitName.class,
                "select distinct service, endpoint from %s where time > ? and time <= ?".formatted(tier.table),
                after,
                through);
    }

    boolean hasRowsThrough(CircuitName circuit, Instant through) {
        String query = "select time from %s where service = ? and endpoint = ? and time <= ? limit 1";
        return Stream.of(Tier.values())
                .anyMatch(tier -> !sql.query(
                                Moment.class,
                                query.formatted(tier.table),
                                circuit.service(),
                                circuit.endpoint(),
                                through)
                        .isEmpty());
    }

    Optional<Instant> firstAfter(Tier tier, Instant after) {
        String query = "select time from %s where time > ? order by time limit 1".formatted(tier.table);
        return sql.query(Moment.class, query, after).stream().map(Moment::time).findFirst();
    }

    /** Deletes some of the rows that are older, and returns how many. */
    int prune(Tier tier, Instant olderThan, int atMost) {
        String statement = "delete from %1$s where ctid = any (array(select ctid from %1$s where time < ? limit ?))";
        return sql.update(statement.formatted(tier.table), olderThan, atMost);
    }

    /** The same, of the rows that this tier has taken in from the finer one. */
    int pruneAddedUp(Tier coarse, Instant olderThan, int atMost) {
        return sql.update(
                """
                delete from %1$s where ctid = any (array(
                    select ctid from %1$s
                    where time < least(?, (select through from traffic_rollup where tier = ?),
                                       (select min(until) - interval '1 %2$s' from traffic_stale where tier = '%2$s'))
                    limit ?))
                """.formatted(coarse.finer().table, Choices.word(coarse)), olderThan, Choices.word(coarse), atMost);
    }
}
