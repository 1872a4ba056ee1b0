package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the newest packed minutes and hours in which circuits had calls, other than those that a drill took. */
@Singleton
class LatestPackedRows {
    private final TrafficBlocks blocks;

    LatestPackedRows(TrafficBlocks blocks) {
        this.blocks = blocks;
    }

    /** Up to so many for each circuit, newest first: the hours until the first end, and the minutes from there to the second. */
    Map<CircuitName, List<TrafficRow>> of(
            Collection<CircuitName> circuits, Instant hoursEnd, Instant minutesEnd, int wanted) {
        // One block is enough for a busy circuit, and those of a quiet one are small.
        Map<CircuitName, List<TrafficRow>> found = read(Tier.MINUTE, circuits, hoursEnd, minutesEnd, 1, wanted);
        found.putAll(read(Tier.MINUTE, lacking(circuits, found, wanted), hoursEnd, minutesEnd, wanted, wanted));
        read(Tier.HOUR, lacking(circuits, found, wanted), Instant.EPOCH, hoursEnd, wanted, wanted)
                .forEach((circuit, hours) -> found.merge(
                        circuit,
                        hours,
                        (newer, older) -> Stream.concat(newer.stream(), older.stream())
                                .limit(wanted)
                                .toList()));
        return found;
    }

    private Map<CircuitName, List<TrafficRow>> read(
            Tier tier, Collection<CircuitName> circuits, Instant after, Instant through, int mostBlocks, int wanted) {
        Map<CircuitName, List<TrafficRow>> rows = new HashMap<>();
        blocks.newest(tier, circuits, after, through, mostBlocks)
                .forEach((circuit, own) -> rows.put(
                        circuit,
                        own.stream()
                                .flatMap(block -> blocks.unpack(block)
                                        .sorted(Comparator.comparing(TrafficRow::time)
                                                .reversed()))
                                .filter(row -> row.isWithin(after, through) && hasRealCalls(row))
                                .limit(wanted)
                                .toList()));
        return rows;
    }

    private static List<CircuitName> lacking(
            Collection<CircuitName> circuits, Map<CircuitName, List<TrafficRow>> found, int wanted) {
        return circuits.stream()
                .filter(circuit -> found.getOrDefault(circuit, List.of()).size() < wanted)
                .toList();
    }

    private static boolean hasRealCalls(TrafficRow row) {
        Traffic traffic = row.merged().traffic();
        return traffic.calls() > traffic.count(Counter.DRILL_FAILURES, Counter.DRILL_REJECTIONS);
    }
}
