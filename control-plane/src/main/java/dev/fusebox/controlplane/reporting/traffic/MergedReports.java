package dev.fusebox.controlplane.reporting.traffic;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reports of one circuit under one policy version, added up, with what a sum would hide.
 *
 * @param since with {@code until}, when the calls were made
 * @param instances the most that reported to one replica between two of its writes
 * @param instanceMillis the intervals of all the reports together
 * @param lowestRate the fewest calls a second in any report
 * @param limits null without an adaptive bulkhead
 */
public record MergedReports(
        Traffic traffic,
        Instant since,
        Instant until,
        int instances,
        long instanceMillis,
        double lowestRate,
        double highestRate,
        Worst worst,
        @Nullable AdaptiveLimits limits) {
    private static final Comparator<Worst> BADNESS =
            Comparator.comparingDouble(Worst::badShare).thenComparingLong(Worst::calls);
    private static final long LONGEST_INTERVAL_MILLIS = 120_000;

    /** The report in which the greatest share of calls went wrong or, among equals, the busiest. */
    public record Worst(
            String instance,
            long intervalMillis,
            long calls,
            @JsonDeserialize(as = EnumMap.class) Map<Counter, Long> counts) {
        private double badShare() {
            double bad = counts.getOrDefault(Counter.FAILURES, 0L) + counts.getOrDefault(Counter.REJECTED_OPEN, 0L);
            return bad / Math.max(1, calls);
        }
    }

    public static MergedReports of(String instance, Instant arrived, long intervalMillis, Traffic traffic) {
        long millis = Math.max(intervalMillis, 1);
        double rate = traffic.calls() * 1000.0 / millis;
        Instant since = arrived.minusMillis(Math.min(millis, LONGEST_INTERVAL_MILLIS));
        Worst worst = new Worst(instance, intervalMillis, traffic.calls(), traffic.counts());
        return new MergedReports(
                traffic, since, arrived, 1, Math.min(millis, LONGEST_INTERVAL_MILLIS), rate, rate, worst, null);
    }

    public MergedReports plus(MergedReports other) {
        return new MergedReports(
                traffic.plus(other.traffic),
                since.isBefore(other.since) ? since : other.since,
                until.isAfter(other.until) ? until : other.until,
                Math.max(instances, other.instances),
                instanceMillis + other.instanceMillis,
                Math.min(lowestRate, other.lowestRate),
                Math.max(highestRate, other.highestRate),
                BADNESS.compare(other.worst, worst) > 0 ? other.worst : worst,
                AdaptiveLimits.sum(limits, other.limits));
    }

    MergedReports with(AdaptiveLimits reported) {
        return new MergedReports(
                traffic, since, until, instances, instanceMillis, lowestRate, highestRate, worst, reported);
    }

    MergedReports lessDrills() {
        return new MergedReports(
                traffic.lessDrills(), since, until, instances, instanceMillis, lowestRate, highestRate, worst, limits);
    }

    MergedReports fromSoMany(int reporters) {
        return new MergedReports(
                traffic, since, until, reporters, instanceMillis, lowestRate, highestRate, worst, limits);
    }
}
