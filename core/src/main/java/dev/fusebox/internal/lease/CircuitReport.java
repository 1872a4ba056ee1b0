package dev.fusebox.internal.lease;

import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.breaker.Outcomes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one instance's use of an endpoint stands.
 *
 * @param rules null if its calls are no longer pooled
 * @param failingFor how long its calls have been failing, or {@link #NEVER} while they are not
 * @param idle the time since its last call, made or rejected, or {@link #NEVER}
 * @param gap the time between its last two calls
 * @param recent newest first. Empty while it is neither failing nor asked for reports
 * @param seen the last verdict that it has had, with its times as of now
 * @param following whether that verdict keeps its breaker from closing
 */
public record CircuitReport(
        String endpoint,
        @Nullable PoolRules rules,
        long failingFor,
        long idle,
        long gap,
        List<Outcomes> recent,
        @Nullable FleetVerdict seen,
        boolean following,
        TrialCounts trials) {
    public static final long NEVER = -1;

    public static CircuitReport leaving(String endpoint) {
        return new CircuitReport(endpoint, null, NEVER, NEVER, 0, List.of(), null, false, TrialCounts.NONE);
    }

    public boolean isFailing() {
        return failingFor != NEVER;
    }
}
