package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Some of one circuit's traffic, in which calls succeeded.
 *
 * @param instanceSeconds the time that it covers, of all the instances together
 * @param peaks the most calls at once in one instance, for each stretch of that time
 */
record TrafficSample(Traffic traffic, double seconds, double instanceSeconds, List<Integer> peaks) {
    private static final Duration LATEST = Duration.ofMinutes(1);

    /** Less the stretches that look like an incident. There must be some rows. */
    static Optional<TrafficSample> usual(List<MergedReports> rows) {
        BaselineTraffic usual = BaselineTraffic.of(rows);
        return of(
                usual.healthy(),
                usual.seconds(),
                List.of(usual.healthy().traffic().peakConcurrency()));
    }

    /** The last minute, incident or not. */
    static Optional<TrafficSample> latest(List<MergedReports> rows, Instant now) {
        return all(rows.stream()
                .filter(row -> row.until().isAfter(now.minus(LATEST)))
                .toList());
    }

    static Optional<TrafficSample> all(List<MergedReports> rows) {
        List<Integer> peaks =
                rows.stream().map(row -> row.traffic().peakConcurrency()).toList();
        return rows.stream()
                .reduce(MergedReports::plus)
                .flatMap(sum ->
                        of(sum, Duration.between(sum.since(), sum.until()).toMillis() / 1000.0, peaks));
    }

    private static Optional<TrafficSample> of(MergedReports sum, double seconds, List<Integer> peaks) {
        return seconds > 0 && sum.traffic().count(Counter.SUCCESSES) > 0
                ? Optional.of(new TrafficSample(sum.traffic(), seconds, sum.instanceMillis() / 1000.0, peaks))
                : Optional.empty();
    }

    long successes() {
        return traffic.count(Counter.SUCCESSES);
    }

    /** With half of the attempts failing, a breaker is meant to open, and retries do more harm than good. */
    boolean isOutage() {
        return 2 * traffic.failedAttempts() >= traffic.judgedAttempts();
    }

    double instances() {
        return Math.max(1, instanceSeconds / seconds);
    }

    /** How many calls one instance has under way, on average. */
    double concurrency() {
        return busySeconds() / instanceSeconds;
    }

    /** The time that all its attempts took together. */
    double busySeconds() {
        return traffic.latency().entrySet().stream()
                        .mapToDouble(
                                bucket -> bucket.getValue() * Latencies.percentile(Map.of(bucket.getKey(), 1L), 0.5))
                        .sum()
                / 1e9;
    }
}
