package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives a circuit a history, in every tier, so that a test need not wait for one. */
@Singleton
public class PastTraffic {
    private final TrafficTables tables;
    private final Changes changes;

    PastTraffic(TrafficTables tables, Changes changes) {
        this.tables = tables;
        this.changes = changes;
    }

    /** So many reports from one instance, this far apart, each of one call. */
    public static List<MergedReports> singleCalls(int calls, Duration apart, Counter outcome) {
        Traffic one = new Traffic(Map.of(outcome, 1L), Map.of(), Map.of(), Map.of(), 1, false);
        return IntStream.range(0, calls)
                .mapToObj(call -> MergedReports.of("pod", Instant.EPOCH.plus(apart.multipliedBy(call)), 5000, one))
                .toList();
    }

    /** As made under version 1 of the policy, and moved so that the last ends at the given time. */
    public void add(CircuitName circuit, String policy, List<MergedReports> reports, Instant end) {
        Duration shift = Duration.between(reports.get(reports.size() - 1).until(), end.truncatedTo(ChronoUnit.MILLIS));
        TrafficRow.Key key = new TrafficRow.Key(circuit.service(), circuit.endpoint(), policy, 1L);
        List<TrafficRow> rows = reports.stream()
                .map(report -> new TrafficRow(key, report.until().plus(shift), moved(report, shift)))
                .toList();
        tables.insert(Tier.REPORTS, rows);
        for (Tier tier : List.of(Tier.MINUTE, Tier.HOUR)) {
            Map<Instant, TrafficRow> sums = rows.stream()
                    .collect(Collectors.toMap(
                            row -> row.time().minusNanos(1).truncatedTo(tier.unit), row -> row, TrafficRow::plus));
            tables.insert(tier, sums.values());
        }
        changes.announce(Topic.TRAFFIC);
    }

    private static MergedReports moved(MergedReports report, Duration shift) {
        return new MergedReports(
                report.traffic(),
                report.since().plus(shift),
                report.until().plus(shift),
                report.instances(),
                report.instanceMillis(),
                report.lowestRate(),
                report.highestRate(),
                report.worst(),
                report.limits());
    }
}
