package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;

/** The share of the successful calls that a policy's bulkhead would reject. */
final class BulkheadLoss {
    /** With more places than this, chance no longer matters. */
    private static final int MOST_PLACES = 10_000;

    /** The calls that one instance has under way in a bulkhead: on average, and at most. */
    record Load(double mean, long peak) {
        static Load of(TrafficSample sample) {
            return new Load(sample.concurrency(), sample.traffic().peakConcurrency());
        }

        /** Of two endpoints in one bulkhead. Their peaks may not have come together, so that is an upper bound. */
        Load plus(Load other) {
            return new Load(mean + other.mean, peak + other.peak);
        }
    }

    private BulkheadLoss() {}

    static double of(ResolvedPolicy policy, TrafficSample sample, Load load) {
        Sourced<BulkheadPolicy> bulkhead = policy.bulkhead();
        if (bulkhead == null || load.peak() <= bulkhead.section().maxConcurrent()) {
            return 0;
        }
        int limit = bulkhead.section().maxConcurrent();
        long places = limit + queue(bulkhead.section(), sample);
        double overload = Math.max(0, 1 - limit / load.mean());
        if (load.peak() <= places) {
            return overload;
        }
        double inBursts = sample.peaks().stream()
                        .mapToDouble(peak -> (double) Math.max(0, peak - places))
                        .sum()
                / sample.successes();
        return Math.min(1, Math.max(inBursts, places > MOST_PLACES ? overload : erlang(load.mean(), limit, places)));
    }

    /** The places in the queue from which a call gets its turn before it has waited too long. */
    private static long queue(BulkheadPolicy bulkhead, TrafficSample sample) {
        double callSeconds =
                Math.max(1e-6, sample.busySeconds() / sample.traffic().judgedAttempts());
        double served = bulkhead.maxWait().toMillis() / 1000.0 * bulkhead.maxConcurrent() / callSeconds;
        return (long) Math.min(bulkhead.maxQueue(), served);
    }

    /** Erlang's loss formula for calls that arrive at random, carried on through the queue. */
    private static double erlang(double load, int limit, long places) {
        double full = 1;
        for (long place = 1; place <= places; place++) {
            full = load * full / (Math.min(place, limit) + load * full);
        }
        return full;
    }
}
