package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Latencies;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The share of the successful calls that a policy's timeouts would fail. */
final class TimeoutLoss {
    private TimeoutLoss() {}

    /** The longest that a first attempt may take. */
    static Optional<Duration> limit(ResolvedPolicy policy) {
        return Stream.ofNullable(policy.timeout())
                .map(Sourced::section)
                .flatMap(timeout -> Stream.concat(timeout.perAttempt().stream(), timeout.total().stream()))
                .min(Comparator.naturalOrder());
    }

    static double of(ResolvedPolicy policy, TrafficSample sample) {
        Sourced<TimeoutPolicy> timeout = policy.timeout();
        if (timeout == null) {
            return 0;
        }
        double attempts = slowerThan(timeout.section().perAttempt(), sample);
        Sourced<RetryPolicy> retry = policy.retry();
        if (retry != null && sample.traffic().idempotent()) {
            attempts = RetryLoss.stillFailing(attempts, retry.section(), sample);
        }
        return Math.max(attempts, slowerThan(timeout.section().total(), sample));
    }

    private static double slowerThan(Optional<Duration> limit, TrafficSample sample) {
        return limit.map(longest -> Latencies.above(sample.traffic().successLatency(), longest.toNanos()))
                .map(calls -> Math.min(1, calls / sample.successes()))
                .orElse(0.0);
    }
}
