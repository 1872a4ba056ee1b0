package dev.fusebox.internal.lease;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.util.OptionalDouble;

/**
 * The numbers of the breaker section that an instance runs, by which its circuit's pooled calls are judged.
 *
 * @param windowCalls 0 for a time window
 * @param windowMillis how far back the window reaches at most
 * @param slowRatePercent 0 where slow calls are not watched
 */
public record PoolRules(
        String policy,
        long version,
        int windowCalls,
        long windowMillis,
        int minimumCalls,
        double failureRatePercent,
        double slowRatePercent,
        int probes,
        long openFor,
        double openForMultiplier,
        long openForMax) {

    public static PoolRules of(Sourced<BreakerPolicy> given) {
        BreakerPolicy section = given.section();
        return new PoolRules(
                given.source().name(),
                given.source().version(),
                section.windowTime().isPresent() ? 0 : section.windowCalls(),
                section.windowTime().orElse(section.windowIdle()).toMillis(),
                section.minimumCalls(),
                section.failureRatePercent(),
                section.slowAfter().isPresent() ? section.slowRatePercent() : 0,
                section.probes(),
                section.openFor().toMillis(),
                section.openForMultiplier(),
                section.openForMax().toMillis());
    }

    /** By how many calls the worse of the two rates is over its threshold. Negative if both are below. */
    public double excess(long calls, long failures, long slow) {
        double failing = (failures * 100.0 - calls * failureRatePercent) / 100;
        return slowRatePercent > 0 ? Math.max(failing, (slow * 100.0 - calls * slowRatePercent) / 100) : failing;
    }

    public Evidence evidence(long calls, long failures, long slow) {
        return new Evidence(
                calls,
                failures,
                slow,
                failureRatePercent,
                slowRatePercent > 0 ? OptionalDouble.of(slowRatePercent) : OptionalDouble.empty());
    }

    public long coolDown(int failedRounds) {
        return (long) Math.min(openFor * Math.pow(openForMultiplier, failedRounds), (double) openForMax);
    }
}
