package dev.fusebox.controlplane.tuning.risk;

/**
 * What one section would do to one circuit.
 *
 * @param share of the sample's successes, beyond what the present policy does to them
 */
record CallLoss(CallLoss.Cause cause, CircuitChange change, TrafficSample sample, double share) {
    enum Cause {
        TIMEOUT,
        BULKHEAD,
        BREAKER,
        RETRY
    }

    double calls() {
        return share * sample.successes();
    }
}
