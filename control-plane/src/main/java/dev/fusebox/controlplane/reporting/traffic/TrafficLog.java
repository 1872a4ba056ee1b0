package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.traffic.Traffic;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the last moments of what {@link TrafficWriter} has written, and prunes the rest. */
@Startup
@Singleton
public class TrafficLog {
    private static final Duration RECENT = Duration.ofSeconds(30);

    private static final int FEWEST_BAD = 5;

    /** The little that is read of every circuit at once. */
    public record Sums(
            CircuitName circuit,
            double calls,
            double successes,
            double failures,
            double rejections,
            double crowdedOut,
            boolean withoutPolicy) {
        /**
         * Whether enough of its calls failed, or found the bulkhead full, to call for attention. Those that a rate limit
         * rejected say nothing of the dependency, so they count neither for it nor against it.
         */
        public boolean failing() {
            double bad = failures + crowdedOut;
            return bad >= FEWEST_BAD && FailureRun.isFailingShare(bad, successes + bad);
        }
    }

    private final TrafficTables tables;
    private final Gaps gaps;
    private final ReportLedgers ledgers;
    private final Sql sql;
    private final Clock clock;
    private final CircuitFigures<Sums> sums;

    TrafficLog(
            TrafficTables tables,
            Gaps gaps,
            ReportLedgers ledgers,
            Sql sql,
            Clock clock,
            Changes changes,
            JobScheduler jobs) {
        this.tables = tables;
        this.gaps = gaps;
        this.ledgers = ledgers;
        this.sql = sql;
        this.clock = clock;
        Supplier<Map<CircuitName, Sums>> current = changes.cache(Topic.TRAFFIC, this::readSums);
        this.sums = new CircuitFigures<>(current);
        jobs.add("sum up recent traffic", Duration.ofMillis(500), () -> {
            if (sums.renewIfLarge(current)) {
                changes.announceHere(Topic.CIRCUITS);
            }
        });
    }

    /** Each circuit comes with its calls a second. */
    public Map<CircuitName, RecentTraffic> recent(Map<CircuitName, Double> circuits) {
        Instant now = clock.instant();
        Map<CircuitName, RecentTraffic> recent = new HashMap<>();
        tables.read(Tier.REPORTS, circuits.keySet(), now.minus(RECENT), now).stream()
                .collect(Collectors.toMap(
                        row -> row.key().circuit(), row -> row.merged().traffic(), Traffic::plus))
                .forEach((circuit, sum) ->
                        recent.put(circuit, RecentTraffic.of(sum, circuits.getOrDefault(circuit, 0.0))));
        return recent;
    }

    /** When the first of its present run of failing reports came, as far as the last hour shows. */
    public Optional<Instant> failingSince(CircuitName circuit) {
        List<TrafficRow> rows = tables.read(Tier.REPORTS, List.of(circuit), Instant.EPOCH, clock.instant());
        Instant lastBad = newest(rows.stream().filter(TrafficLog::isBad));
        Instant lastGood =
                newest(rows.stream().filter(row -> !isBad(row) && row.time().isBefore(lastBad)));
        return rows.stream()
                .filter(row -> isBad(row) && row.time().isAfter(lastGood))
                .map(row -> row.merged().until())
                .min(Comparator.naturalOrder());
    }

    /** Of every circuit with recent traffic. */
    public Map<CircuitName, Sums> sums() {
        return sums.get();
    }

    /** Deletes some of what is older than this, or has been added up and is out of its tier's reach. Returns how many rows. */
    public int prune(Instant olderThan, int atMost) {
        int deleted =
                tables.prune(Tier.HOUR, olderThan, atMost) + gaps.prune(olderThan, atMost) + ledgers.prune(atMost);
        for (Tier coarse : List.of(Tier.MINUTE, Tier.HOUR)) {
            Duration reach = coarse.finer().reach;
            Instant outOfReach = clock.instant().minus(reach).minus(reach.dividedBy(12));
            deleted +=
                    tables.prune(coarse.finer(), olderThan, atMost) + tables.pruneAddedUp(coarse, outOfReach, atMost);
        }
        return deleted;
    }

    private Map<CircuitName, Sums> readSums() {
        return sql.query(Sums.class, """
                select json_build_object('service', service, 'endpoint', endpoint) as circuit,
                       sum(calls) as calls, sum(successes) as successes, sum(failures) as failures, sum(rejections) as rejections,
                       sum(crowded_out) as "crowdedOut",
                       bool_and(policy is null) as "withoutPolicy"
                from traffic where time > ? group by service, endpoint
                """, clock.instant().minus(RECENT)).stream()
                .collect(Collectors.toMap(Sums::circuit, one -> one));
    }

    private static boolean isBad(TrafficRow row) {
        TrafficTables.Written counts = TrafficTables.Written.of(row);
        long bad = counts.failures() + counts.crowdedOut();
        return FailureRun.isFailingShare((double) bad, (double) (counts.successes() + bad));
    }

    private static Instant newest(Stream<TrafficRow> rows) {
        return rows.map(TrafficRow::time).max(Comparator.naturalOrder()).orElse(Instant.MIN);
    }
}
