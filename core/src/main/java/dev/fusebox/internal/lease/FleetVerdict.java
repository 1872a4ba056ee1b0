package dev.fusebox.internal.lease;

import dev.fusebox.internal.breaker.Evidence;
import org.jspecify.annotations.Nullable;

/**
 * What the fleet has decided for a circuit. A circuit that is closed and healthy has none.
 *
 * @param term names the decider
 * @param number grows whenever that decider changes the verdict
 * @param trip names the time from an opening until the circuit closes. While it is closed, the last one, or 0
 * @param round how many rounds of trials have failed in that time
 * @param age while it is open, how long ago the failures began. Otherwise, how long ago it closed
 * @param reportEvery how often instances with news are to report, or 0 if only when they begin or cease to fail
 * @param trials how many of the round's trials the receiver may make
 * @param evidence null while it is closed
 */
public record FleetVerdict(
        String endpoint,
        long term,
        long number,
        long trip,
        int round,
        long age,
        long coolDownLeft,
        long reportEvery,
        int trials,
        @Nullable Evidence evidence) {

    public boolean isOpen() {
        return evidence != null;
    }

    /** The same, so many milliseconds later. */
    public FleetVerdict after(long millis) {
        long left = Math.max(0, coolDownLeft - millis);
        return new FleetVerdict(endpoint, term, number, trip, round, age + millis, left, reportEvery, trials, evidence);
    }

    public FleetVerdict withTrials(int given) {
        return new FleetVerdict(endpoint, term, number, trip, round, age, coolDownLeft, reportEvery, given, evidence);
    }
}
