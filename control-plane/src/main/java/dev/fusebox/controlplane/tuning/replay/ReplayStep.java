package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A stretch of a circuit's history, as the draft would count it.
 *
 * @param hidden the calls that the live breaker rejected, of whose outcomes nothing is known
 * @param instances how many were making calls at about that time
 */
record ReplayStep(
        Instant start, double seconds, MergedReports merged, BreakerOutcomes outcomes, double hidden, int instances) {
    private static final int NEIGHBOURS = 10;
    private static final long FINE_SECONDS = 15;

    /** Rows that are already minutes stay so. Finer ones are gathered into three reports' time, or a minute if reports are rare. */
    static List<ReplayStep> of(List<MergedReports> rows, Function<Traffic, BreakerOutcomes> counting) {
        Map<Instant, MergedReports> gathered = new TreeMap<>();
        Map<Instant, Long> lengths = new HashMap<>();
        Set<Instant> coarse = rows.stream()
                .filter(row -> Duration.between(row.since(), row.until()).toSeconds() > FINE_SECONDS
                        || row.worst().intervalMillis() > 7500)
                .map(row -> startOf(row, 60))
                .collect(Collectors.toSet());
        for (MergedReports row : rows) {
            long length = coarse.contains(startOf(row, 60)) ? 60 : FINE_SECONDS;
            gathered.merge(startOf(row, length), row, MergedReports::plus);
            lengths.put(startOf(row, length), length);
        }
        List<Instant> starts = List.copyOf(gathered.keySet());
        double[] reporting = starts.stream()
                .mapToDouble(
                        start -> Objects.requireNonNull(gathered.get(start)).instanceMillis()
                                / 1000.0
                                / lengths.getOrDefault(start, 60L))
                .toArray();
        List<ReplayStep> steps = new ArrayList<>();
        gathered.forEach((start, merged) -> {
            int index = steps.size();
            double[] near = Arrays.stream(
                            reporting,
                            Math.max(0, index - NEIGHBOURS),
                            Math.min(reporting.length, index + NEIGHBOURS + 1))
                    .sorted()
                    .toArray();
            int instances = (int) Math.max(1, Math.round(near[near.length * 3 / 4]));
            Traffic traffic = merged.traffic();
            steps.add(new ReplayStep(
                    start,
                    (double) lengths.getOrDefault(start, 60L),
                    merged,
                    counting.apply(traffic),
                    (double) traffic.count(Counter.REJECTED_OPEN),
                    instances));
        });
        return steps;
    }

    double calls() {
        return outcomes.judged() + hidden;
    }

    /** The part of them that so many of the instances made. */
    double callsOf(int some) {
        return calls() * Math.min(some, instances) / instances;
    }

    long count(Counter counter) {
        return merged.traffic().count(counter);
    }

    /** Of those whose outcome is known. */
    double worstCalls() {
        return worstFailures() + merged.worst().counts().getOrDefault(Counter.SUCCESSES, 0L);
    }

    double worstFailures() {
        return (double) merged.worst().counts().getOrDefault(Counter.FAILURES, 0L);
    }

    private static Instant startOf(MergedReports row, long length) {
        return Instant.ofEpochSecond(Math.floorDiv(row.until().getEpochSecond(), length) * length);
    }
}
