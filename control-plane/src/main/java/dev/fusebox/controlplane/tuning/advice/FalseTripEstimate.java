package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * How often chance alone opens a breaker, if calls go wrong independently of each other.
 *
 * @param share of the calls that go wrong
 * @param perSecond of all the instances together
 */
public record FalseTripEstimate(double share, double perSecond, double instances) {
    private static final int LARGEST_WINDOW = 10_000;
    private static final double DAY = 86_400;

    /** Less than once a month. */
    static final double QUIET = 1 / 30.0;

    /** The calls that an instance's window holds. */
    public int window(BreakerPolicy breaker) {
        return breaker.windowTime()
                .map(time -> (int) Math.min(LARGEST_WINDOW, time.toSeconds() * perSecond / instances))
                .orElse(breaker.windowCalls());
    }

    /** Of all the instances together. */
    public double tripsADay(int window, double thresholdPercent, Duration openFor) {
        int needed = (int) Math.ceil(window * thresholdPercent / 100 - 1e-9);
        double rate = perSecond / instances;
        double callsBetween = window + (share * window >= needed ? 0 : 1 / crossing(window, needed));
        return instances * DAY / (callsBetween / rate + openFor.toMillis() / 1000.0);
    }

    /** The lowest threshold, in steps of five from this one, at which it is quiet. */
    OptionalInt quietThreshold(int window, int from, int upTo, Duration openFor) {
        return IntStream.iterate(from, percent -> percent <= upTo, percent -> percent + 5)
                .filter(percent -> tripsADay(window, percent, openFor) < QUIET)
                .findFirst();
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
