package dev.fusebox.internal.fleet;

import dev.fusebox.internal.breaker.Outcomes;
import dev.fusebox.internal.lease.PoolRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The run of an instance's latest calls that is furthest over the threshold.
 *
 * @param age how many milliseconds ago it began
 */
record FailingRun(long age, long calls) {
    /** Null if no run that ends with the latest call reaches the threshold. The outcomes are newest first. */
    static @Nullable FailingRun of(List<Outcomes> recent, PoolRules rules) {
        FailingRun worst = null;
        double worstExcess = Double.NEGATIVE_INFINITY;
        long calls = 0;
        long failures = 0;
        long slow = 0;
        for (Outcomes outcomes : recent) {
            calls += outcomes.calls();
            failures += outcomes.failures();
            slow += outcomes.slow();
            double excess = rules.excess(calls, failures, slow);
            if (excess >= 0 && excess >= worstExcess && outcomes.failures() + outcomes.slow() > 0) {
                worst = new FailingRun(outcomes.ageMillis(), calls);
                worstExcess = excess;
            }
        }
        return worst;
    }

    /** Whether there have been calls in so many milliseconds, and they are below the threshold. */
    static boolean succeedsWithin(long millis, List<Outcomes> recent, PoolRules rules) {
        List<Outcomes> within = recent.stream()
                .filter(outcomes -> outcomes.ageMillis() < millis)
                .toList();
        return rules.excess(
                        within.stream().mapToLong(Outcomes::calls).sum(),
                        within.stream().mapToLong(Outcomes::failures).sum(),
                        within.stream().mapToLong(Outcomes::slow).sum())
                < 0;
    }
}
