package dev.fusebox.internal.lease;

import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.TurnsInUse;

/**
 * An instance's share of a rate limit, in turns for each span.
 *
 * @param term names the decider
 * @param number grows with each lease of that decider
 * @param requestSentAt that of the request which it answers
 * @param calls the whole limit that this is a share of
 * @param fallback the share to use when the lease has lapsed. Those of all instances add up to no more than the limit
 *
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
        Handover handover,
        boolean relaxed,
        boolean confirm) {
    /**
     * What a later decider needs to know, and learns when the holder brings it the lease.
     *
     * @param instances how many take the limit
     * @param held the most turns that the holder may have in use
     * @param departed the turns that instances which have gone may have used
     * @param signature shows that a decider has said this, and the lease's numbers, to this holder
     */
    public record Handover(int instances, int held, TurnsInUse departed, long signature) {
        public static final Handover NONE = new Handover(1, 0, TurnsInUse.NONE, 0);
    }

    public ShareLease signed(long signature) {
        Handover signed = new Handover(handover.instances(), handover.held(), handover.departed(), signature);
        return new ShareLease(limit, term, number, requestSentAt, calls, share, fallback, signed, relaxed, confirm);
    }
}
