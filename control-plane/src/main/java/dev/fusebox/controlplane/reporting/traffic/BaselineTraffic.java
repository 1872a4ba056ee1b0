package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A circuit on an ordinary day: its traffic, less the stretches in which it failed or was slow far beyond what it does at its
 * best. So an outage does not pass for the norm, even if it fills most of the history.
 *
 * @param all with those stretches
 * @param seconds how long the healthy stretches last
 */
public record BaselineTraffic(MergedReports all, MergedReports healthy, double seconds) {
    private static final double BEST_QUARTER = 0.25;
    private static final int SLOWER_BY = 3;
    private static final int ROUNDS = 3;

    /** There must be some rows. */
    public static BaselineTraffic of(List<MergedReports> rows) {
        List<MergedReports> judged =
                rows.stream().filter(row -> row.traffic().judgedAttempts() > 0).toList();
        MergedReports all = sum(rows);
        if (judged.isEmpty()) {
            return new BaselineTraffic(all, all, 0);
        }
        double bestRate = lowerQuartile(judged, row -> failureRate(row.traffic()));
        List<MergedReports> timed = judged.stream()
                .filter(row -> !row.traffic().successLatency().isEmpty())
                .toList();
        double bestMedian = timed.isEmpty() ? 0 : lowerQuartile(timed, BaselineTraffic::median);
        List<MergedReports> kept = judged.stream()
                .filter(row -> failureRate(row.traffic())
                        <= bestRate
                                + 0.1
                                + 1.5 / Math.sqrt((double) row.traffic().judgedAttempts()))
                // Twenty milliseconds more are no incident, however fast it is at its best.
                .filter(row -> row.traffic().judgedAttempts() < 10 || median(row) <= SLOWER_BY * bestMedian + 2e7)
                .toList();
        for (int round = 0; round < ROUNDS && !kept.isEmpty(); round++) {
            double rate = failureRate(sum(kept).traffic());
            kept = kept.stream()
                    .filter(row -> surprise(
                                    (double) row.traffic().failedAttempts(),
                                    (double) row.traffic().judgedAttempts(),
                                    rate)
                            < 4)
                    .toList();
        }
        MergedReports healthy = kept.isEmpty() ? all : sum(kept);
        double span = Duration.between(all.since(), all.until()).toMillis() / 1000.0;
        return new BaselineTraffic(
                all, healthy, kept.isEmpty() ? 0 : span * healthy.instanceMillis() / all.instanceMillis());
    }

    /** By how many standard deviations a count is above what this rate would give. */
    public static double surprise(double count, double trials, double rate) {
        return (count - trials * rate) / Math.sqrt(Math.max(0.5, trials * Math.max(rate, 0.002) * (1 - rate)));
    }

    private static double failureRate(Traffic traffic) {
        return (double) traffic.failedAttempts() / traffic.judgedAttempts();
    }

    private static double median(MergedReports row) {
        Map<Integer, Long> latency = row.traffic().successLatency();
        return latency.isEmpty() ? 0 : Latencies.percentile(latency, 0.5);
    }

    private static double lowerQuartile(List<MergedReports> rows, ToDoubleFunction<MergedReports> measure) {
        return rows.stream().mapToDouble(measure).sorted().toArray()[(int) (rows.size() * BEST_QUARTER)];
    }

    private static MergedReports sum(List<MergedReports> rows) {
        return rows.stream().reduce(MergedReports::plus).orElseThrow();
    }
}
