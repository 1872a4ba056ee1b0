package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.ratelimit.TurnsInUse;

/**
 * What a new decider learns of a limit from the leases of an earlier one. Each lease tells how many instances had one, and the
 * fallback shares add up to the limit, so it knows how much to keep free for those that it has not heard from.
 */
final class EarlierLeases {
    private final long started;
    private int expected;
    private int heard;
    private long fallbacksHeard;
    private long sharesHeard;
    private boolean over;

    /** As of the start. */
    private TurnsInUse departed = TurnsInUse.NONE;

    EarlierLeases(long now) {
        started = now;
    }

    /**
     * Returns false if it is too late to be believed: every instance has been heard from, or has had the time to reconnect.
     *
     * @param turns what its holder may use now, which after an outage is its fallback share
     */
    boolean add(ShareLease lease, int turns, int calls, long span, long now) {
        if (over || (expected == 0 && now - started >= Shareholders.DEPARTED_IF_NEEDED)) {
            return false;
        }
        expected = Math.max(expected, lease.handover().instances());
        heard++;
        fallbacksHeard += lease.fallback();
        sharesHeard += Math.max(lease.share(), Math.min(turns, lease.fallback()));
        departed = departed.atLeast(lease.handover().departed().atMost(calls, span));
        return true;
    }

    boolean isEmpty() {
        return heard == 0;
    }

    /** Stops waiting for the rest once it has waited so long. What they may have used before then still counts for a span. */
    void giveUpAfter(long patience, int calls, long span, long now) {
        if (missing() > 0 && now - started >= patience) {
            TurnsInUse notOfThoseHeard = TurnsInUse.of((int) Math.max(0, calls - sharesHeard), span);
            departed = departed.plus(TurnsInUse.of(heldForMissing(calls), span))
                    .atLeast(notOfThoseHeard)
                    .atMost(calls, span);
            over = true;
        }
        over |= expected > 0 && heard >= expected && now - started >= Shareholders.DEPARTED_IF_NEEDED;
    }

    int missing() {
        return over ? 0 : Math.max(0, expected - heard);
    }

    int heldForMissing(int calls) {
        return missing() == 0 ? 0 : (int) Math.max(0, calls - fallbacksHeard);
    }

    /** Whether one that is missing may still have more than its fallback share in a span. */
    boolean mayHoldMore(long span, long now) {
        return missing() > 0 && now - started < LeaseTerms.SHARE_LASTS + LeaseTerms.MARGIN + span;
    }

    TurnsInUse departed(long now) {
        return departed.after(now - started);
    }
}
