package dev.fusebox.controlplane.reporting.traffic;

import com.google.common.collect.Iterables;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Reads the latest calls of circuits, however long ago they were made: the last three minutes, and before those the last 30
 * minutes or hours that had any. So a busy circuit is judged by half an hour, and one that is called daily by a month.
 */
@Singleton
public class LatestCalls {
    private static final Duration AS_REPORTED = Duration.ofMinutes(3);
    private static final Duration BY_THE_MINUTE = Tier.MINUTE.reach.minusHours(1);
    private static final int OLDER_ROWS = 30;
    private static final int CIRCUITS_AT_ONCE = 200;

    /** What a drill caused is taken out, and the rest is kept, so that a real outage during one is still seen. */
    private static final String ROWS_OF_THE_CIRCUIT = """
            select time, since, until, calls - lost as calls, successes, greatest(0, failures - failed) as failures,
                   case when drilled then 0 else crowded_out end as crowded_out,
                   case when drilled then counts - '{trips,reopenings,recoveries,retries}'::text[] else counts end as counts,
                   case when drilled then '{}' else exceptions end as exceptions, idempotent, highest_rate,
                   instances, instance_millis, worst, policy, policy_version
            from %s,
                 coalesce((counts ->> 'drill-failures')::bigint, 0) as failed,
                 coalesce(failed + (counts ->> 'drill-rejections')::bigint, failed) as lost,
                 coalesce(lost > 0 or counts -> 'drill-attempts' is not null, false) as drilled
            where service = circuit.service and endpoint = circuit.endpoint and calls > lost""";

    /** The last report of an instance may cover only a moment, so no rate is taken over less than the usual 5 s. */
    private static final String QUERY = """
            select json_build_object('service', service, 'endpoint', endpoint) as circuit,
                   json_build_object('since', min(since), 'until', max(until), 'calls', sum(calls), 'successes', sum(successes),
                       'failures', sum(failures), 'crowdedOut', sum(crowded_out), 'ignored', coalesce(sum(ignored), 0),
                       'retries', coalesce(sum(retries), 0), 'openings', coalesce(sum(trips), 0) + coalesce(sum(reopenings), 0),
                       'recoveries', coalesce(sum(recoveries), 0), 'exceptions', json_agg(exceptions), 'idempotent', bool_or(idempotent),
                       'highestRate', max(least(highest_rate, calls / 5.0)), 'reportMillis', greatest(5000, max("intervalMillis")),
                       'instances', max(instances), 'someInstances', json_agg(distinct instance),
                       'instanceMillis', sum(instance_millis), 'rateLimited', coalesce(sum("rejected-rate-limit"), 0),
                       'overRateLimit', coalesce(sum("over-rate-limit"), 0),
                       'policy', policy, 'policyVersion', policy_version) as slice
            from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text, packed jsonb),
                 lateral ((%s and time > ?)
                          union all
                          (select distinct on (time, policy, policy_version) *
                           from ((%s and time > ? and time <= ? order by time desc limit ?)
                                 union all
                                 (%s and time <= ? order by time desc limit ?)
                                 union all
                                 (%s)) as older
                           order by time desc, policy, policy_version limit ?)) as one,
                 jsonb_to_record(counts) as counted (ignored bigint, retries bigint, trips bigint, reopenings bigint, recoveries bigint,
                                                     "rejected-rate-limit" bigint, "over-rate-limit" bigint),
                 jsonb_to_record(worst) as report (instance text, "intervalMillis" bigint)
            group by service, endpoint, policy, policy_version, floor(date_part('epoch', until) / 10)
            order by max(until)
            """.formatted(
            ROWS_OF_THE_CIRCUIT.formatted(Tier.REPORTS.table),
            ROWS_OF_THE_CIRCUIT.formatted(Tier.MINUTE.table),
            ROWS_OF_THE_CIRCUIT.formatted(Tier.HOUR.table),
            ROWS_OF_THE_CIRCUIT.formatted("(" + TrafficTables.FROM_JSON.formatted("circuit.packed") + ") as unpacked"));

    record Asked(String service, String endpoint, List<TrafficTables.Written> packed) {}

    record Row(CircuitName circuit, CallSlice slice) {}

    private final Sql sql;
    private final LatestPackedRows packedRows;
    private final Rollups rollups;
    private final Clock clock;

    LatestCalls(Sql sql, LatestPackedRows packedRows, Rollups rollups, Clock clock) {
        this.sql = sql;
        this.packedRows = packedRows;
        this.rollups = rollups;
        this.clock = clock;
    }

    /** Oldest first. A circuit with no calls is left out. */
    public Map<CircuitName, List<CallSlice>> of(Collection<CircuitName> circuits) {
        Map<CircuitName, List<CallSlice>> latest = new HashMap<>();
        forEach(circuits, latest::put);
        return latest;
    }

    /** The same, with only some circuits' calls in memory at a time. */
    public void forEach(Collection<CircuitName> circuits, BiConsumer<CircuitName, List<CallSlice>> action) {
        Iterables.partition(circuits, CIRCUITS_AT_ONCE)
                .forEach(some -> read(some).forEach(action));
    }

    /** From one snapshot, since the packer may move rows into blocks between the reading of the one and of the other. */
    @Transactional(TxType.REQUIRES_NEW)
    Map<CircuitName, List<CallSlice>> read(List<CircuitName> circuits) {
        sql.useOneSnapshot();
        Instant minutesEnd = end(Tier.MINUTE, AS_REPORTED);
        Instant hoursEnd = end(Tier.HOUR, BY_THE_MINUTE);
        Map<CircuitName, List<TrafficRow>> packed = packedRows.of(circuits, hoursEnd, minutesEnd, OLDER_ROWS);
        List<Asked> asked = circuits.stream()
                .map(circuit -> new Asked(
                        circuit.service(),
                        circuit.endpoint(),
                        packed.getOrDefault(circuit, List.of()).stream()
                                .map(TrafficTables.Written::of)
                                .toList()))
                .toList();
        return sql
                .query(
                        Row.class,
                        QUERY,
                        asked,
                        minutesEnd,
                        hoursEnd,
                        minutesEnd,
                        OLDER_ROWS,
                        hoursEnd,
                        OLDER_ROWS,
                        OLDER_ROWS)
                .stream()
                .collect(Collectors.groupingBy(Row::circuit, Collectors.mapping(Row::slice, Collectors.toList())));
    }

    /** From when on the finer tier is read in place of this one. */
    private Instant end(Tier tier, Duration ago) {
        return Collections.min(List.of(clock.instant().minus(ago).truncatedTo(tier.unit), rollups.through(tier)));
    }
}
