package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A circuit's traffic over time, from the coarsest tier that will do and, for what that does not have yet, the finer ones. */
@Singleton
public class TrafficHistory {
    private static final int MOST_STEPS = 180;
    private static final List<Duration> STEPS = LongStream.of(
                    5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400, 259_200)
            .mapToObj(Duration::ofSeconds)
            .toList();

    /**
     * A step in which nothing was reported has no point.
     *
     * @param end later calls may not have been reported yet
     * @param exceptions failed attempts in the whole range by class, for the commonest
     */
    public record Series(
            Instant start,
            Instant end,
            Duration step,
            List<Point> points,
            Map<String, Long> exceptions,
            @Nullable LimitChange lastLimitChange) {}

    private final TrafficTables tables;
    private final Rollups rollups;
    private final Clock clock;

    TrafficHistory(TrafficTables tables, Rollups rollups, Clock clock) {
        this.tables = tables;
        this.rollups = rollups;
        this.clock = clock;
    }

    public Series of(CircuitName circuit, Duration range) {
        Instant now = clock.instant();
        Tier coarsest = Tier.reaching(range);
        Duration step = STEPS.stream()
                .filter(one -> one.compareTo(coarsest.unit.getDuration()) >= 0 && range.dividedBy(one) <= MOST_STEPS)
                .findFirst()
                .orElseThrow();
        Instant start = TimeSteps.covering(now.minus(range), now, step).start();
        List<TrafficRow> rows = new ArrayList<>();
        Instant after = start;
        for (Tier tier = coarsest; tier != Tier.REPORTS; tier = tier.finer()) {
            Instant through = Collections.max(List.of(after, rollups.through(tier)));
            rows.addAll(tables.read(tier, List.of(circuit), after, through));
            after = through;
        }
        List<TrafficRow> newest = tables.read(Tier.REPORTS, List.of(circuit), after, now);
        rows.addAll(newest);
        Instant end = completeThrough(newest.stream().map(row -> row.merged().since()), now);
        Map<String, Long> exceptions = rows.stream()
                .map(row -> row.merged().traffic())
                .reduce(Traffic::plus)
                .map(Traffic::exceptions)
                .orElse(Map.of());
        return new Series(
                start,
                end,
                step,
                points(rows, TimeSteps.covering(start, end, step), birth(circuit, rows, start), end),
                exceptions,
                rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.merged().limits()))
                        .flatMap(limits -> Stream.ofNullable(limits.lastChange()))
                        .max(Comparator.comparing(LimitChange::time))
                        .orElse(null));
    }

    /**
     * The rows of the calls that were made from then on, by circuit and oldest first. Those that a drill had a part in
     * are left out, since they would misjudge the dependency and its policy.
     *
     * @param asReported how far back they are to be as they were written
     * @param byTheMinute how far back they are to be minutes at most, and not hours
     */
    public Map<CircuitName, List<TrafficRow>> rows(
            Collection<CircuitName> circuits, Instant from, Duration asReported, Duration byTheMinute) {
        return read(circuits, from, asReported, byTheMinute)
                .filter(row -> !row.merged().traffic().isDrilled())
                .collect(Collectors.groupingBy(row -> row.key().circuit()));
    }

    /** As {@link #rows}, but only the calls that a drill cost are taken out, so that a canary is still judged during one. */
    public Map<CircuitName, List<TrafficRow>> rowsLessDrills(
            Collection<CircuitName> circuits, Instant from, Duration asReported, Duration byTheMinute) {
        return read(circuits, from, asReported, byTheMinute)
                .map(row -> new TrafficRow(row.key(), row.time(), row.merged().lessDrills()))
                .collect(Collectors.groupingBy(row -> row.key().circuit()));
    }

    private Stream<TrafficRow> read(
            Collection<CircuitName> circuits, Instant from, Duration asReported, Duration byTheMinute) {
        Instant now = clock.instant();
        List<TrafficRow> rows = new ArrayList<>();
        Instant after = from;
        for (Tier tier = Tier.HOUR; tier != Tier.REPORTS; tier = tier.finer()) {
            Instant wanted =
                    now.minus(tier == Tier.HOUR ? byTheMinute : asReported).truncatedTo(tier.unit);
            Instant through = wanted.isAfter(after) ? Collections.min(List.of(wanted, rollups.through(tier))) : after;
            if (through.isAfter(after)) {
                // An hour that began before the start is of no use, but its minutes are.
                Instant whole = tier == Tier.HOUR
                        ? Collections.min(
                                List.of(through, after.truncatedTo(tier.unit).plus(1, tier.unit)))
                        : after;
                if (whole.isAfter(after)) {
                    rows.addAll(tables.read(tier.finer(), circuits, after, whole));
                }
                rows.addAll(tables.read(tier, circuits, whole, through));
                after = through;
            }
        }
        rows.addAll(tables.read(Tier.REPORTS, circuits, after, now));
        return rows.stream()
                .filter(row -> !row.merged().since().isBefore(from))
                .sorted(Comparator.comparing(TrafficRow::time));
    }

    /** Rows that are still to come begin no earlier than the newest one did. With none lately, all is taken as complete. */
    static Instant completeThrough(Stream<Instant> beginnings, Instant now) {
        return beginnings
                .max(Comparator.naturalOrder())
                .filter(newest -> newest.isAfter(now.minusSeconds(60)) && newest.isBefore(now))
                .orElse(now);
    }

    /** When the first calls of a circuit that is younger than the range were made, or else the range's start. */
    private Instant birth(CircuitName circuit, List<TrafficRow> rows, Instant start) {
        return rows.stream()
                .map(row -> row.merged().since())
                .min(Comparator.naturalOrder())
                .filter(first -> first.isAfter(start) && !tables.hasRowsThrough(circuit, start))
                .orElse(start);
    }

    private static List<Point> points(List<TrafficRow> rows, TimeSteps steps, Instant birth, Instant end) {
        Map<Integer, Point.Sum> sums = new TreeMap<>();
        for (TrafficRow row : rows) {
            MergedReports merged = row.merged();
            steps.spread(
                    merged.since(),
                    merged.until(),
                    end,
                    (index, share) -> sums.computeIfAbsent(index, first -> new Point.Sum())
                            .add(merged, share));
        }
        return sums.entrySet().stream()
                .map(sum ->
                        sum.getValue().toPoint(steps.startOf(sum.getKey()), steps.seconds(sum.getKey(), birth, end)))
                .toList();
    }
}
