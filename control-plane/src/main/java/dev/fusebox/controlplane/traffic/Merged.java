package dev.fusebox.controlplane.traffic;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The reports of one circuit under one policy version, added up, with what a sum would hide.
 *
 * @param lowestRate the fewest calls a second in any report
 */
record Merged(Traffic traffic, Set<Object> reporters, double lowestRate, double highestRate, Worst worst) {

    /** The report in which the greatest share of calls went wrong or, among equals, the busiest. */
    record Worst(String instance, long intervalMillis, Map<Counter, Long> counts) {}

    static Merged of(Object reporter, String instance, long intervalMillis, Traffic traffic) {
        double rate = calls(traffic.counts()) * 1000.0 / Math.max(intervalMillis, 1);
        return new Merged(
                traffic,
                new HashSet<>(Set.of(reporter)),
                rate,
                rate,
                new Worst(instance, intervalMillis, traffic.counts()));
    }

    /** Takes over this one's set of reporters. */
    Merged plus(Merged other) {
        reporters.addAll(other.reporters);
        Comparator<Map<Counter, Long>> badness =
                Comparator.comparingDouble(Merged::badShare).thenComparingDouble(Merged::calls);
        return new Merged(
                traffic.plus(other.traffic),
                reporters,
                Math.min(lowestRate, other.lowestRate),
                Math.max(highestRate, other.highestRate),
                badness.compare(other.worst.counts(), worst.counts()) > 0 ? other.worst : worst);
    }

    private static double badShare(Map<Counter, Long> counts) {
        return sum(counts, Counter.FAILURES, Counter.REJECTED_OPEN) / Math.max(1, calls(counts));
    }

    private static double calls(Map<Counter, Long> counts) {
        return sum(
                counts,
                Counter.SUCCESSES,
                Counter.FAILURES,
                Counter.IGNORED,
                Counter.REJECTED_OPEN,
                Counter.REJECTED_FORCED,
                Counter.REJECTED_BULKHEAD,
                Counter.REJECTED_TIMEOUT);
    }

    private static double sum(Map<Counter, Long> counts, Counter... counters) {
        double sum = 0;
        for (Counter counter : counters) {
            sum += counts.getOrDefault(counter, 0L);
        }
        return sum;
    }
}
