package dev.fusebox.controlplane.tuning.risk;

/**
 * What one section would do to one circuit.
 *
 * @param share of the sample's successes, beyond what the present policy does to them
 * @param attemptsPerSecond for a rate limit, what is asked of it by all the circuits that it covers
 */
record CallLoss(
        CallLoss.Cause cause, CircuitChange change, TrafficSample sample, double share, double attemptsPerSecond) {
    /** Of a circuit's successful calls. */
    private static final double MANY = 0.05;

    enum Cause {
        TIMEOUT,
        RATE_LIMIT,
        BULKHEAD,
        BREAKER,
        RETRY
    }

    CallLoss(Cause cause, CircuitChange change, TrafficSample sample, double share) {
        this(cause, change, sample, share, 0);
    }

    double calls() {
        return share * sample.successes();
    }

    boolean isMany() {
        return share >= MANY;
    }
}
