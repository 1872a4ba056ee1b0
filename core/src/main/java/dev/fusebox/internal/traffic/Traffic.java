package dev.fusebox.internal.traffic;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What was done with one endpoint, in a form that can be added up across instances and across time. The maps leave out
 * zeros, latencies are by {@link Latencies} bucket, and only the commonest exceptions are kept.
 */
public record Traffic(
        Map<Counter, Long> counts,
        Map<Integer, Long> successLatency,
        Map<Integer, Long> failureLatency,
        Map<String, Long> exceptions,
        int peakConcurrency,
        boolean idempotent) {

    private static final int COMMONEST_EXCEPTIONS = 5;

    public Traffic {
        exceptions = exceptions.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(COMMONEST_EXCEPTIONS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The sum of these counters, which must be of one kind. */
    public long count(Counter... counters) {
        long total = 0;
        for (Counter counter : counters) {
            if (counter.kind != counters[0].kind) {
                throw new IllegalArgumentException(counter + " cannot be added to " + counters[0]);
            }
            total += counts.getOrDefault(counter, 0L);
        }
        return total;
    }

    /** Those that ended, in whatever way. */
    public long calls() {
        return total(Counter.Kind.CALL_RAN) + rejections();
    }

    public long rejections() {
        return total(Counter.Kind.CALL_REJECTED);
    }

    /** Those that succeeded or failed. A call has at most one attempt that counts as a success. */
    public long judgedAttempts() {
        return count(Counter.SUCCESSES) + failedAttempts();
    }

    /** Also those that a retry made good. */
    public long failedAttempts() {
        return Math.max(Latencies.total(failureLatency), count(Counter.FAILURES));
    }

    /** Of all attempts, good and bad. */
    public Map<Integer, Long> latency() {
        return sum(successLatency, failureLatency);
    }

    /** Whether a drill has had a part in it, so that it says little of the dependency. */
    public boolean isDrilled() {
        return count(Counter.DRILL_ATTEMPTS) + count(Counter.DRILL_FAILURES, Counter.DRILL_REJECTIONS) > 0;
    }

    /** Without the calls that drills failed, or that a breaker rejected because of one. Only the counts of calls are changed. */
    public Traffic lessDrills() {
        Map<Counter, Long> rest = new HashMap<>(counts);
        rest.merge(Counter.FAILURES, -count(Counter.DRILL_FAILURES), Long::sum);
        rest.merge(Counter.REJECTED_OPEN, -count(Counter.DRILL_REJECTIONS), Long::sum);
        rest.values().removeIf(count -> count <= 0);
        return new Traffic(rest, successLatency, failureLatency, exceptions, peakConcurrency, idempotent);
    }

    public boolean hasAnything() {
        return !counts.isEmpty() || peakConcurrency > 0;
    }

    /** The peak is that of the busiest instance, since a bulkhead's limit is per instance too. */
    public Traffic plus(Traffic other) {
        return new Traffic(
                sum(counts, other.counts),
                sum(successLatency, other.successLatency),
                sum(failureLatency, other.failureLatency),
                sum(exceptions, other.exceptions),
                Math.max(peakConcurrency, other.peakConcurrency),
                idempotent || other.idempotent);
    }

    private long total(Counter.Kind kind) {
        long total = 0;
        for (Map.Entry<Counter, Long> count : counts.entrySet()) {
            total += count.getKey().kind == kind ? count.getValue() : 0;
        }
        return total;
    }

    private static <K> Map<K, Long> sum(Map<K, Long> first, Map<K, Long> second) {
        Map<K, Long> sum = new HashMap<>(first);
        second.forEach((key, count) -> sum.merge(key, count, Long::sum));
        return sum;
    }
}
