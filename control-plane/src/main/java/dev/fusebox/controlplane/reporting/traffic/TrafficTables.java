package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of every tier, in and out, packed or not. A span of time leaves its start out and takes its end in. */
@ApplicationScoped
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

    /** One or the other. */
    record Found(@Nullable TrafficRow row, @Nullable TrafficBlock block) {}

    /** A {@link TrafficRow}, from a row of any tier's table. */
    private static final String COLUMNS = """
            json_build_object('service', service, 'endpoint', endpoint, 'policy', policy, 'policyVersion', policy_version) as key,
            time,
            json_build_object('since', since, 'until', until, 'instances', instances, 'lowestRate', lowest_rate,
                'instanceMillis', instance_millis, 'highestRate', highest_rate, 'worst', worst, 'limits', adaptive_limit, 'traffic', json_build_object(
                    'counts', counts, 'successLatency', success_latency, 'failureLatency', failure_latency,
                    'exceptions', exceptions, 'peakConcurrency', peak_concurrency, 'idempotent', idempotent)) as merged""";

    /** The columns of any tier's table, from an expression that gives a JSON array of {@link Written}. */
    static final String FROM_JSON = """
            select key ->> 'service' as service, key ->> 'endpoint' as endpoint, key ->> 'policy' as policy,
                   (key ->> 'policyVersion')::bigint as policy_version, time, since, until,
                   calls, successes, failures, rejections, "crowdedOut" as crowded_out, traffic -> 'counts' as counts,
                   traffic -> 'successLatency' as success_latency, traffic -> 'failureLatency' as failure_latency,
                   traffic -> 'exceptions' as exceptions, (traffic ->> 'peakConcurrency')::int as peak_concurrency,
                   (traffic ->> 'idempotent')::boolean as idempotent, instances, "instanceMillis" as instance_millis,
                   "lowestRate" as lowest_rate, "highestRate" as highest_rate, worst, limits as adaptive_limit
            from jsonb_to_recordset(%s) as given ("row" jsonb, calls bigint, successes bigint, failures bigint, rejections bigint, "crowdedOut" bigint),
                 jsonb_to_record(given."row") as one (key jsonb, time timestamptz, merged jsonb),
                 jsonb_to_record(one.merged) as parts (traffic jsonb, since timestamptz, until timestamptz, instances int,
                                                       "instanceMillis" bigint, "lowestRate" real, "highestRate" real, worst jsonb, limits jsonb)""";

    private final TrafficBlocks blocks;
    private final Sql sql;

    TrafficTables(TrafficBlocks blocks, Sql sql) {
        this.blocks = blocks;
        this.sql = sql;
    }

    void insert(Tier tier, Collection<TrafficRow> rows) {
        sql.update(
                """
                insert into %s (service, endpoint, policy, policy_version, time, since, until, calls, successes, failures, rejections,
                                crowded_out, counts, success_latency, failure_latency, exceptions, peak_concurrency, idempotent,
                                instances, instance_millis, lowest_rate, highest_rate, worst, adaptive_limit)
                %s
                on conflict do nothing
                """.formatted(tier.table, FROM_JSON.formatted("?::jsonb")),
                rows.stream().map(Written::of).toList());
    }

    /** In one statement, so that a row which is being packed is found once. */
    List<TrafficRow> read(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        String query = """
                select to_json(one) as row, null::json as block from (
                    select %s from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                    join %s using (service, endpoint) where time > ? and time <= ?) one
                union all
                select null, to_json(one) from (
                    select %s from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                    join traffic_block using (service, endpoint) where tier = ? and newest > ? and oldest <= ?) one
                """.formatted(COLUMNS, tier.table, TrafficBlocks.COLUMNS);
        Stream<TrafficRow> rows = sql
                .query(Found.class, query, circuits, after, through, circuits, Choices.word(tier), after, through)
                .stream()
                .flatMap(found -> found.block() == null ? Stream.ofNullable(found.row()) : blocks.unpack(found.block()))
                .filter(row -> row.isWithin(after, through));
        if (tier == Tier.REPORTS) {
            return rows.toList();
        }
        // A replica that had stalled may add up a minute or an hour again after it was packed.
        Set<Map.Entry<TrafficRow.Key, Instant>> seen = new HashSet<>();
        return rows.filter(row -> seen.add(Map.entry(row.key(), row.time()))).toList();
    }

    /** Moves the rows that have been added up into blocks. It never waits for a row that is being replaced. */
    @Transactional
    void pack(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        sql.rollBackIfAbandoned();
        sql.allowLongPauses();
        blocks.insert(
                tier,
                sql.query(
                        TrafficRow.class,
                        """
                delete from %1$s where ctid = any (array(
                    select own.ctid from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                    join %1$s own using (service, endpoint)
                    where time > ? and time <= least(?, (select through from traffic_rollup where tier = ?))
                    for update of own skip locked))
                returning %2$s
                """.formatted(tier.table, COLUMNS),
                        circuits,
                        after,
                        through,
                        Choices.word(tier.coarser())));
    }

    /** Makes this tier's rows of one minute or hour from the finer one's. */
    void addUp(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        insert(
                tier,
                read(tier.finer(), circuits, after, through).stream()
                        .collect(Collectors.toMap(TrafficRow::key, row -> row, TrafficRow::plus))
                        .values());
    }

    /** The blocks come second, since the first statement waits for any packing of its rows to end. */
    void delete(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        sql.update("""
                delete from %s old using jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)
                where (old.service, old.endpoint) = (circuit.service, circuit.endpoint) and time > ? and time <= ?
                """.formatted(tier.table), circuits, after, through);
        blocks.delete(tier, circuits, after, through);
    }

    /** Those with rows that are not packed. */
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
                                .isEmpty())
                || blocks.hasRowsThrough(circuit, through);
    }

    /** Among the rows that are not packed. */
    Optional<Instant> firstAfter(Tier tier, Instant after) {
        String query = "select time from %s where time > ? order by time limit 1".formatted(tier.table);
        return sql.query(Moment.class, query, after).stream().map(Moment::time).findFirst();
    }

    /** Deletes some of the rows that are older, and returns how many. */
    int prune(Tier tier, Instant olderThan, int atMost) {
        String statement = "delete from %1$s where ctid = any (array(select ctid from %1$s where time < ? limit ?))";
        return sql.update(statement.formatted(tier.table), olderThan, atMost) + blocks.prune(tier, olderThan, atMost);
    }

    /** The same, of the rows that this tier has taken in from the finer one. */
    int pruneAddedUp(Tier coarse, Instant olderThan, int atMost) {
        Moment done = sql.query(Moment.class, """
                select least(?, through, (select min(until) - interval '1 %s' from traffic_stale where tier = traffic_rollup.tier)) as time
                from traffic_rollup where tier = ?
                """.formatted(Choices.word(coarse)), olderThan, Choices.word(coarse))
                .get(0);
        return prune(coarse.finer(), done.time(), atMost);
    }
}
