package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How often chance alone opens a breaker, if calls go wrong independently of each other.
 *
 * @param share of the calls that go wrong
 * @param perSecond of all the instances together
 * @param pooled whether it is of the fleet's window, and not of each instance's own
 */
public record FalseTripEstimate(double share, double perSecond, double instances, boolean pooled) {
    private static final int LARGEST_WINDOW = 10_000;
    private static final double DAY = 86_400;

    /** Less than once a month. */
    static final double QUIET = 1 / 30.0;

    public FalseTripEstimate(double share, double perSecond, double instances) {
        this(share, perSecond, instances, false);
    }

    /** One for each way in which this breaker can open: by an instance's own window and, with scope: fleet, by the pooled one. */
    public static Stream<FalseTripEstimate> allFor(
            BreakerPolicy breaker, double share, double perSecond, double instances) {
        FalseTripEstimate own = new FalseTripEstimate(share, perSecond, instances);
        return breaker.scope() == DecisionScope.FLEET && Math.round(instances) > 1
                ? Stream.of(own, new FalseTripEstimate(share, perSecond, instances, true))
                : Stream.of(own);
    }

    /** The calls that could enter a window, which those over a rate limit never do. */
    public static double judgedCalls(Traffic traffic) {
        return (double) (traffic.calls() - traffic.count(Counter.REJECTED_RATE_LIMIT));
    }

    /** How many windows the calls are spread over. */
    public double windows() {
        return pooled ? 1 : instances;
    }

    FalseTripEstimate withShare(double other) {
        return new FalseTripEstimate(other, perSecond, instances, pooled);
    }

    /** The calls that a window holds. */
    public int window(BreakerPolicy breaker) {
        return breaker.windowTime()
                .map(time -> (int) Math.min(LARGEST_WINDOW, time.toSeconds() * perSecond / windows()))
                .orElse(breaker.windowCalls());
    }

    /** Of all the windows together. */
    public double tripsADay(int window, double thresholdPercent, Duration openFor) {
        int needed = (int) Math.ceil(window * thresholdPercent / 100 - 1e-9);
        double rate = perSecond / windows();
        double callsBetween = window + (share * window >= needed ? 0 : 1 / crossing(window, needed));
        if (pooled) {
            callsBetween /= majorityFailing(window, thresholdPercent / 100);
        }
        return windows() * DAY / (callsBetween / rate + openFor.toMillis() / 1000.0);
    }

    /** The lowest threshold, in steps of five from this one, at which it is quiet. */
    OptionalInt quietThreshold(int window, int from, int upTo, Duration openFor) {
        return IntStream.iterate(from, percent -> percent <= upTo, percent -> percent + 5)
                .filter(percent -> tripsADay(window, percent, openFor) < QUIET)
                .findFirst();
    }

    /**
     * Roughly, that most instances are failing when the pooled window trips. One is if its last call is among the window's bad
     * ones, or else if an earlier run of its calls reaches the threshold, whose odds are at most the share over the threshold.
     */
    private double majorityFailing(int window, double threshold) {
        int voters = (int) Math.round(instances);
        double inWindow = threshold * Math.min(1, window / instances);
        double failing = inWindow + (1 - inWindow) * share / threshold;
        if (failing >= 1) {
            return 1;
        }
        double odds = 0;
        double logarithm = voters * Math.log1p(-failing);
        for (int count = 1; count <= voters; count++) {
            logarithm += Math.log((voters - count + 1.0) / count * failing / (1 - failing));
            odds += 2 * count > voters ? Math.exp(logarithm) : 0;
        }
        return odds;
    }

    /** That a call is the one that tips the window: the others are one short, it goes wrong, and the one that it pushes out had not. */
    private double crossing(int window, int needed) {
        double logarithm = needed * Math.log(share) + (window - needed + 1) * Math.log1p(-share);
        for (int taken = 1; taken < needed; taken++) {
            logarithm += Math.log((double) (window - taken) / taken);
        }
        return Math.exp(logarithm);
    }
}
