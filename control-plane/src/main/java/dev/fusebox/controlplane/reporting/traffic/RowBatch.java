package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The rows of one write: reports merged per circuit and policy version. Late ones are merged only with those of the same few
 * seconds, and get the time that they would have had. No circuit and no service can use up the room of the others.
 */
final class RowBatch {
    /** Longer than a report waits for its write, unless the database holds that up. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private static final int LATE_STEP_SECONDS = 5;
    private static final long ON_TIME = -1;
    private static final int MAX_ROWS = 50_000;
    private static final int MAX_LATE_ROWS = 10_000;
    private static final int MAX_OF_A_SERVICE = 15_000;
    private static final int MAX_OF_A_CIRCUIT = 8;

    private record Slot<K>(K key, long step) {}

    /** Takes over the set of reporters when it is added to. */
    private record Sum(MergedReports merged, Set<UUID> reporters) {
        Sum plus(Sum other) {
            reporters.addAll(other.reporters);
            return new Sum(merged.plus(other.merged), reporters);
        }
    }

    private final Instant now;
    private final Map<Slot<TrafficRow.Key>, Sum> onTime = new HashMap<>();
    private final Map<Slot<TrafficRow.Key>, Sum> late = new HashMap<>();
    private final Map<Slot<CircuitName>, Integer> rowsOfCircuit = new HashMap<>();
    private final Map<String, Integer> rowsOfService = new HashMap<>();
    private int dropped;

    RowBatch(Instant now) {
        this.now = now;
    }

    /** Returns false, and takes none of it, if there is no room. */
    boolean add(QueuedReport queued, Report report) {
        boolean isLate = queued.late() || queued.until().isBefore(now.minus(LONGEST_WAIT));
        long step = isLate ? queued.until().getEpochSecond() / LATE_STEP_SECONDS : ON_TIME;
        Map<Slot<TrafficRow.Key>, Sum> sums = isLate ? late : onTime;
        ReportSource reporter = queued.reporter();
        long newRows = report.getEndpointsList().stream()
                .filter(message -> !sums.containsKey(new Slot<>(key(reporter, message), step)))
                .count();
        if (onTime.size() + late.size() + newRows > MAX_ROWS
                || (isLate && late.size() + newRows > MAX_LATE_ROWS)
                || rowsOfService.getOrDefault(reporter.service(), 0) + newRows > MAX_OF_A_SERVICE) {
            return false;
        }
        for (Traffic message : report.getEndpointsList()) {
            Slot<TrafficRow.Key> slot = new Slot<>(key(reporter, message), step);
            if (sums.containsKey(slot) || makeRoomFor(slot)) {
                MergedReports merged = MergedReports.of(
                        reporter.instance(),
                        queued.until(),
                        report.getIntervalMs(),
                        TrafficMessages.fromMessage(message));
                if (message.hasAdaptiveLimit()) {
                    merged = merged.with(
                            AdaptiveLimits.of(message.getAdaptiveLimit(), reporter.instance(), queued.until()));
                }
                sums.merge(slot, new Sum(merged, new HashSet<>(Set.of(reporter.startId()))), Sum::plus);
            } else {
                dropped++;
            }
        }
        return true;
    }

    List<TrafficRow> onTimeRows() {
        return onTime.entrySet().stream().map(sum -> row(sum, now)).toList();
    }

    List<TrafficRow> lateRows() {
        return late.entrySet().stream()
                .map(sum -> row(sum, sum.getValue().merged().until()))
                .toList();
    }

    /** How often an endpoint's traffic was left out, since its circuit had too many policy versions. */
    int dropped() {
        return dropped;
    }

    private boolean makeRoomFor(Slot<TrafficRow.Key> slot) {
        if (rowsOfCircuit.merge(new Slot<>(slot.key().circuit(), slot.step()), 1, Integer::sum) > MAX_OF_A_CIRCUIT) {
            return false;
        }
        rowsOfService.merge(slot.key().service(), 1, Integer::sum);
        return true;
    }

    private static TrafficRow row(Map.Entry<Slot<TrafficRow.Key>, Sum> entry, Instant time) {
        Sum sum = entry.getValue();
        return new TrafficRow(
                entry.getKey().key(),
                time,
                sum.merged().fromSoMany(sum.reporters().size()));
    }

    private static TrafficRow.Key key(ReportSource reporter, Traffic message) {
        return new TrafficRow.Key(
                reporter.service(),
                message.getEndpoint(),
                message.hasPolicy() ? Texts.clean(message.getPolicy().getName(), Texts.MAX_NAME) : null,
                message.hasPolicy() ? message.getPolicy().getVersion() : null);
    }
}
