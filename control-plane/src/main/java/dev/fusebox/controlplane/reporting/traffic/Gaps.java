package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The times for which some instance's calls are not in the traffic, so that they are not taken for times without calls. */
@Singleton
public class Gaps {
    /** Why calls are missing. */
    public enum GapCause {
        LOST,
        UNREACHABLE
    }

    /** Those that overlap, or are less than a step of the chart apart, are one. */
    @Schema(description = "A time for which the calls of some of the service's instances are missing.")
    public record Gap(
            Instant since,
            Instant until,
            long instances,

            @Schema(
                    description =
                            "lost: they could not keep their counters until those were stored. unreachable: they have no link now, and may yet send them.")
            GapCause cause) {}

    record Lost(String service, String instance, Instant since, Instant until) {
        static Lost of(QueuedReport report, long intervalMillis) {
            return new Lost(
                    report.reporter().service(),
                    report.reporter().instance(),
                    QueuedReport.before(report.until(), intervalMillis),
                    report.until());
        }
    }

    record Span(CircuitName circuit, Instant since, Instant until) {}

    private final Sql sql;

    Gaps(Sql sql) {
        this.sql = sql;
    }

    /** An agent does not say which endpoints it lost, so that holds for every circuit of its service. */
    public List<Gap> of(CircuitName circuit, Instant from, Duration step) {
        return sql.query(
                Gap.class, """
                with missing as (
                         select 'lost' as cause, instance, since, until from traffic_gap where service = ? and until > ?
                         union all
                         select 'unreachable', instance, last_contact, now()
                         from agent_presence join endpoint_set on digest = endpoint_set
                         where service = ? and not reachable and not departed
                           and endpoints @> jsonb_build_array(jsonb_build_object('endpoint', ?::text))),
                     compared as (
                         select *, since > ? * interval '1 second' + max(until) over (
                                       partition by cause order by since, until rows between unbounded preceding and 1 preceding) as apart
                         from missing),
                     grouped as (
                         select *, count(*) filter (where apart) over (partition by cause order by since, until) as run from compared)
                select greatest(min(since), ?) as since, max(until) as until, count(distinct instance) as instances, cause
                from grouped group by cause, run order by 1
                """, circuit.service(), from, circuit.service(), circuit.endpoint(), step.toSeconds(), from);
    }

    /** The same for many circuits, widened to whole steps, in which a service's many instances mostly have the same gaps. */
    Map<CircuitName, List<Span>> ofEach(Collection<? extends CircuitName> circuits, Instant from, Duration step) {
        return sql.query(Span.class, """
                with given as (select * from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text)),
                lost as materialized (
                    select distinct service,
                           to_timestamp(step * floor(date_part('epoch', greatest(since, start)) / step)) as since,
                           to_timestamp(step * ceil(date_part('epoch', until) / step)) as until
                    from traffic_gap, (values (?::timestamptz, ?::bigint)) as chart (start, step)
                    where service in (select service from given) and until > start),
                unreachable as materialized (
                    select service, endpoint_set, min(last_contact) as since from agent_presence
                    where service in (select service from given) and not reachable and not departed
                    group by service, endpoint_set)
                select to_json(given) as circuit, since, until from given join lost using (service)
                union all
                select to_json(given), since, now()
                from given join unreachable using (service) join endpoint_set on digest = unreachable.endpoint_set
                where endpoints @> jsonb_build_array(jsonb_build_object('endpoint', endpoint))
                """, circuits, from, step.toSeconds()).stream()
                .collect(Collectors.groupingBy(Span::circuit));
    }

    /** The losses of one instance in one write become one row. */
    void record(List<Lost> lost) {
        if (!lost.isEmpty()) {
            sql.update("""
                    insert into traffic_gap (service, instance, since, until)
                    select service, instance, min(since), max(until)
                    from jsonb_to_recordset(?::jsonb) as given (service text, instance text, since timestamptz, until timestamptz)
                    group by service, instance
                    """, lost);
        }
    }

    /** Deletes some of those that are older, and returns how many. */
    int prune(Instant olderThan, int atMost) {
        return sql.update(
                "delete from traffic_gap where ctid = any (array(select ctid from traffic_gap where until < ? limit ?))",
                olderThan,
                atMost);
    }
}
