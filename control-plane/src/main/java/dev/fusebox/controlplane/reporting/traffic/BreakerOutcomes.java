package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Some traffic as a given breaker would count it. Exceptions are known by their exact names alone, and only the commonest are.
 *
 * @param judged the attempts, or the calls, that would enter its window. A rejection by a rate limit never does
 */
public record BreakerOutcomes(double judged, double failed, double slow) {
    /** Successes that took longer than the timeout would have failed. */
    public static BreakerOutcomes of(Traffic traffic, BreakerPolicy breaker, Optional<Duration> timeout) {
        double attemptsFailed = (double) traffic.failedAttempts();
        double failed = breaker.counts() == BreakerPolicy.Counts.CALLS
                ? (double) traffic.count(Counter.FAILURES)
                : attemptsFailed;
        // Exceptions, timeouts and latencies are known by attempt, and a breaker that counts calls hears only of the
        // last.
        double scale = failed / Math.max(1, attemptsFailed);
        double ignored = scale * thrown(traffic, breaker.ignoreExceptions());
        double judged = traffic.count(Counter.SUCCESSES) + failed - ignored;
        double recorded = breaker.recordExceptions().isEmpty()
                ? failed - ignored
                : scale * (thrown(traffic, breaker.recordExceptions()) + traffic.count(Counter.TIMEOUTS));
        double cutOff = timeout.map(limit -> Latencies.above(traffic.successLatency(), limit.toNanos()))
                .orElse(0.0);
        double crowdedOut = breaker.countBulkheadRejections() ? (double) traffic.count(Counter.REJECTED_BULKHEAD) : 0;
        double slow = breaker.slowAfter()
                .map(limit -> Latencies.above(traffic.successLatency(), limit.toNanos())
                        + scale * Latencies.above(traffic.failureLatency(), limit.toNanos()))
                .orElse(0.0);
        return new BreakerOutcomes(
                judged + crowdedOut, Math.min(judged, recorded + cutOff) + crowdedOut, Math.min(judged, slow));
    }

    private static long thrown(Traffic traffic, List<String> classes) {
        return classes.stream()
                .distinct()
                .mapToLong(name -> traffic.exceptions().getOrDefault(name, 0L))
                .sum();
    }
}
