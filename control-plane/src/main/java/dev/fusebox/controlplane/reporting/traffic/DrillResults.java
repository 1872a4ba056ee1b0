package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.v1.Report;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** Adds what agents report of each drill to its results. It commits with the reports, so each is counted once. */
@Singleton
class DrillResults {
    /** No endpoint has more drills in one report than there can be overrides. */
    private static final int MOST_OF_AN_ENDPOINT = 1000;

    private static final long MOST_IN_A_REPORT = 1L << 40;

    record Reported(String id, String service, String endpoint, long calls, long failed, long fallbacks) {}

    private final Sql sql;

    DrillResults(Sql sql) {
        this.sql = sql;
    }

    static Stream<Reported> in(Report report, String service) {
        return report.getEndpointsList().stream()
                .flatMap(traffic -> traffic.getDrillsMap().entrySet().stream()
                        .limit(MOST_OF_AN_ENDPOINT)
                        .map(drill -> new Reported(
                                Texts.clean(drill.getKey(), Texts.MAX_NAME),
                                service,
                                traffic.getEndpoint(),
                                bounded(drill.getValue().getCalls()),
                                bounded(drill.getValue().getFailed()),
                                bounded(drill.getValue().getFallbacks()))));
    }

    /** Rows are written in order, so that two replicas cannot deadlock. A drill that never reached the service is left out. */
    void add(List<Reported> reported) {
        if (reported.isEmpty()) {
            return;
        }
        sql.update("""
                insert into drill_result (drill_id, service, endpoint, calls, failed, fallbacks)
                select drill.id, given.service, given.endpoint, sum(calls), sum(failed), sum(fallbacks)
                from jsonb_to_recordset(?::jsonb) as given (id text, service text, endpoint text, calls bigint, failed bigint, fallbacks bigint)
                join drill on drill.id::text = given.id and coalesce(drill.service, given.service) = given.service
                group by 1, 2, 3 order by 1, 2, 3
                on conflict (drill_id, service, endpoint) do update
                set calls = drill_result.calls + excluded.calls, failed = drill_result.failed + excluded.failed,
                    fallbacks = drill_result.fallbacks + excluded.fallbacks
                """, reported);
    }

    private static long bounded(long count) {
        return Math.max(0, Math.min(count, MOST_IN_A_REPORT));
    }
}
