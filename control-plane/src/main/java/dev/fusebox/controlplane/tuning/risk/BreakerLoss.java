package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.controlplane.tuning.advice.FalseTripEstimate;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;

/** The share of the time for which a policy's breaker would be open, and so of the successful calls that it would reject. */
final class BreakerLoss {
    private static final int FEWEST_BAD = 5;
    private static final double DAY_SECONDS = 86_400;

    private BreakerLoss() {}

    static double of(ResolvedPolicy policy, TrafficSample sample) {
        Sourced<BreakerPolicy> sourced = policy.breaker();
        if (sourced == null || sourced.section().observeOnly()) {
            return 0;
        }
        BreakerPolicy breaker = sourced.section();
        BreakerOutcomes outcomes = outcomes(policy, breaker, sample);
        return Math.max(
                openShare(breaker, outcomes.failed(), outcomes.judged(), breaker.failureRatePercent(), sample),
                openShare(breaker, outcomes.slow(), outcomes.judged(), breaker.slowRatePercent(), sample));
    }

    static BreakerOutcomes outcomes(ResolvedPolicy policy, BreakerPolicy breaker, TrafficSample sample) {
        return BreakerOutcomes.of(sample.traffic(), breaker, TimeoutLoss.limit(policy));
    }

    private static double openShare(
            BreakerPolicy breaker, double bad, double judged, double threshold, TrafficSample sample) {
        if (bad < FEWEST_BAD) {
            return 0;
        }
        // Two standard deviations below what was seen, so that a few unlucky calls raise no question.
        double seen = Math.min(1, bad / judged);
        double share = seen - 2 * Math.sqrt(seen * (1 - seen) / judged);
        double perSecond = FalseTripEstimate.judgedCalls(sample.traffic()) / sample.seconds();
        return FalseTripEstimate.allFor(breaker, share, perSecond, sample.instances())
                .mapToDouble(chance -> openShare(breaker, threshold, chance))
                .max()
                .orElse(0);
    }

    private static double openShare(BreakerPolicy breaker, double threshold, FalseTripEstimate chance) {
        int window = chance.window(breaker);
        if (chance.share() <= 0 || window < breaker.minimumCalls()) {
            return 0;
        }
        // A trial fails as often as any call, and then the breaker stays open.
        double openSeconds = breaker.openFor().toMillis() / 1000.0 / Math.max(0.001, 1 - chance.share());
        double trips = chance.tripsADay(window, threshold, Duration.ofMillis((long) (openSeconds * 1000)));
        return trips / chance.windows() * openSeconds / DAY_SECONDS;
    }
}
