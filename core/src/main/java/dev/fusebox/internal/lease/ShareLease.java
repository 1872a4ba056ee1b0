package dev.fusebox.internal.lease;

import dev.fusebox.internal.ratelimit.LimitName;

/**
 * An instance's share of a rate limit, in turns for each span.
 *
 * @param term names the decider
 * @param number grows with each lease of that decider
 * @param requestSentAt that of the request which it answers
 * @param calls the whole limit that this is a share of
 * @param fallback the share to use when the lease has lapsed. Those of all instances add up to no more than the limit
 * @param instances how many take the limit
 * @param departed the turns that instances which have gone may have used, so that a new decider learns of them
 * @param confirm whether the decider waits to hear that it has arrived
 */
public record ShareLease(
        LimitName limit,
        long term,
        long number,
        long requestSentAt,
        int calls,
        int share,
        int fallback,
        int instances,
        Departed departed,
        boolean relaxed,
        boolean confirm) {
    /** So many turns are not free for so long. */
    public record Departed(int turns, long lasts) {
        public static final Departed NONE = new Departed(0, 0);
    }
}
