package dev.fusebox.internal.lease;

import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import org.jspecify.annotations.Nullable;

/**
 * An instance's request for its share of a rate limit. Turns are counted for one span of {@code per}.
 *
 * @param holding the lease that it has last received, which this confirms, or null
 * @param turns what it may use at the moment
 * @param inUse what it has used in the last span
 * @param wanted what it would use, rejected calls included
 * @param sinceTurn how long ago it last took a turn, or else joined
 * @param refused whether its last call got no turn
 * @param leaving whether it no longer takes this limit
 */
public record ShareRequest(
        LimitName limit,
        int calls,
        long per,
        @Nullable ShareLease holding,
        int turns,
        TurnsInUse inUse,
        int wanted,
        long sinceTurn,
        boolean refused,
        boolean leaving) {
    public int used() {
        return inUse.turns();
    }
}
