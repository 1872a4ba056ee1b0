package dev.fusebox.internal.breaker;

import org.jspecify.annotations.Nullable;

/**
 * The fleet's verdict that a circuit is open, as one breaker follows it. Times are in nanoseconds.
 *
 * @param trip names the time from an opening until the fleet closes again
 * @param round how many rounds of trials have failed in that time
 * @param until when it lapses, and the breaker goes on by itself
 * @param trials how many of the round's trials this instance may make
 */
public record FleetHold(long trip, int round, long until, long coolDownEnd, int trials) {
    boolean isSameRound(@Nullable FleetHold other) {
        return other != null && other.trip == trip && other.round == round;
    }
}
