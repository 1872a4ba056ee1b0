package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The attempts that were asked of one rate limit, and how many of them fit under it. A report does not say when its calls
 * were made, so they are taken to be evenly spaced, and a burst that is shorter than a report is not seen.
 *
 * @param circuits the rows of each circuit that the limit covers; there is at least one row
 * @param instances the most that any of these circuits has
 * @param end until when the reports are in
 */
record LimitDemand(List<List<MergedReports>> circuits, int instances, Instant end) {
    private static final double SHORTEST_STRETCH_SECONDS = 10;
    private static final double REPORT_SECONDS = 5;

    /** Those that ran, and those that the live limit rejected. */
    static double asked(Traffic traffic) {
        return ran(traffic) + traffic.count(Counter.REJECTED_RATE_LIMIT);
    }

    static double ran(Traffic traffic) {
        return (double) Math.max(traffic.count(Counter.ATTEMPTS), traffic.judgedAttempts());
    }

    double perSecond() {
        return total() / seconds();
    }

    double admittedShare(RateLimitPolicy limit) {
        double total = total();
        return total == 0 ? 1 : 1 - Math.max(excessOverTime(limit), excessOfBusiestReports(limit)) / total;
    }

    /** Stretch by stretch, since a quiet minute does not make up for a busy one. */
    private double excessOverTime(RateLimitPolicy limit) {
        double per = seconds(limit.per());
        // A queue carries a burst over into the time after it.
        double shortest = Math.max(SHORTEST_STRETCH_SECONDS, per + seconds(limit.maxWait()));
        int stretches = (int) Math.max(1, seconds() / shortest);
        double length = seconds() / stretches;

        Instant start = start();
        double[] asked = new double[stretches];
        double[] reporting = new double[stretches];
        for (List<MergedReports> rows : circuits) {
            double[] attempts = spread(rows, start, stretches, length, row -> asked(row.traffic()));
            double[] instanceSeconds = spread(rows, start, stretches, length, row -> row.instanceMillis() / 1000.0);
            for (int index = 0; index < stretches; index++) {
                asked[index] += attempts[index];
                reporting[index] = Math.max(reporting[index], instanceSeconds[index]);
            }
        }

        double excess = 0;
        for (int index = 0; index < stretches; index++) {
            double spans = limit.scope() == DecisionScope.FLEET
                    ? length / per
                    : spansOfInstances(limit, length, reporting[index]);
            excess += Math.max(0, asked[index] - spans * limit.calls());
        }
        return excess;
    }

    /** An instance that makes no call sends no report, and its turns are of no use to the others. */
    private double spansOfInstances(RateLimitPolicy limit, double length, double instanceSeconds) {
        double per = seconds(limit.per());
        double ofAll = Math.max(instances * length, instanceSeconds) / per;
        double ofReporters =
                instanceSeconds / Math.min(per, REPORT_SECONDS) * (1 + seconds(limit.maxWait()) / REPORT_SECONDS);
        return Math.min(ofAll, ofReporters);
    }

    /** One instance may be over its limit while the average is not. Each row knows the rate of its busiest report. */
    private double excessOfBusiestReports(RateLimitPolicy limit) {
        double per = seconds(limit.per());
        double allowed = limit.calls() * Math.max(per, REPORT_SECONDS + seconds(limit.maxWait())) / per;
        return rows().mapToDouble(row -> {
                    double share = row.highestRate()
                            * REPORT_SECONDS
                            / Math.max(1, row.traffic().calls());
                    return Math.max(0, Math.min(1, share) * asked(row.traffic()) - allowed);
                })
                .sum();
    }

    /** Each row's amount, shared among the stretches that it overlaps. */
    private static double[] spread(
            List<MergedReports> rows,
            Instant start,
            int stretches,
            double length,
            ToDoubleFunction<MergedReports> amount) {
        double[] sums = new double[stretches];
        for (MergedReports row : rows) {
            double from = seconds(Duration.between(start, row.since())) / length;
            double to = seconds(Duration.between(start, row.until())) / length;
            for (int index = (int) from; index < Math.min(to, stretches); index++) {
                double overlap = Math.min(to, index + 1) - Math.max(from, index);
                sums[index] += amount.applyAsDouble(row) * overlap / (to - from);
            }
        }
        return sums;
    }

    private double total() {
        return rows().mapToDouble(row -> asked(row.traffic())).sum();
    }

    private Instant start() {
        return rows().map(MergedReports::since).min(Comparator.naturalOrder()).orElseThrow();
    }

    private double seconds() {
        Instant last =
                rows().map(MergedReports::until).max(Comparator.naturalOrder()).orElseThrow();
        return Math.max(REPORT_SECONDS, seconds(Duration.between(start(), last.isAfter(end) ? last : end)));
    }

    private Stream<MergedReports> rows() {
        return circuits.stream().flatMap(List::stream);
    }

    private static double seconds(Duration duration) {
        return duration.getSeconds() + duration.getNano() / 1e9;
    }
}
