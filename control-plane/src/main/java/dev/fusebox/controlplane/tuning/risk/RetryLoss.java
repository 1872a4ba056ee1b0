package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;

/** The share of the successful calls that retries rescued, and that a policy's retries would not. */
final class RetryLoss {
    private static final double BUDGET_SECONDS = 10;

    private RetryLoss() {}

    static double of(ResolvedPolicy policy, TrafficSample sample) {
        Traffic traffic = sample.traffic();
        double failing = (double) traffic.failedAttempts() / traffic.judgedAttempts();
        Sourced<RetryPolicy> retry = policy.retry();
        double share = retry == null ? failing : stillFailing(failing, retry.section(), sample);
        double lost = share * calls(sample) - traffic.count(Counter.FAILURES);
        return Math.max(0, Math.min(lost, (double) traffic.count(Counter.RETRIES))) / sample.successes();
    }

    /** The share of the calls that fail in the end, if this share of the attempts do, each by chance. */
    static double stillFailing(double failing, RetryPolicy retry, TrafficSample sample) {
        double allowed = retry.budgetPercent() / 100
                + retry.budgetMinimum() * sample.instanceSeconds() / BUDGET_SECONDS / calls(sample);
        double rescued = failing >= 1 ? 0 : allowed * (1 - failing);
        return Math.max(Math.pow(failing, retry.maxAttempts()), failing - rescued);
    }

    private static double calls(TrafficSample sample) {
        return (double) sample.traffic().count(Counter.SUCCESSES, Counter.FAILURES);
    }
}
