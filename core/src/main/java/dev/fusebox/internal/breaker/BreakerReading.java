package dev.fusebox.internal.breaker;

import dev.fusebox.CircuitState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the fleet needs to know of one breaker.
 *
 * @param recent the outcomes since it last closed, newest first, as far back as its window goes
 * @param hold the verdict that keeps it from closing, also if that has lapsed
 * @param trials those that it has made for the fleet in that verdict's round
 * @param resets how often an operator has reset it
 */
public record BreakerReading(
        CircuitState state, List<Outcomes> recent, @Nullable FleetHold hold, TrialCounts trials, int resets) {
    /** The calls are those of the started trials that have ended. */
    public record TrialCounts(int started, int calls, int failures, int slow) {
        public static final TrialCounts NONE = new TrialCounts(0, 0, 0, 0);
    }
}
