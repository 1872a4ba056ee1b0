package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;

/**
 * What a new decider learns of a limit from the leases of an earlier one. Each lease tells how many instances had one, and the
 * fallback shares add up to the limit, so it knows how much to keep free for those that it has not heard from.
 */
final class EarlierLeases {
    private final long started;
    private int expected;
    private int heard;
    private long fallbacksHeard;
    private boolean over;
    private int departedTurns;
    private long departedUntil;

    EarlierLeases(long now) {
        started = now;
    }

    /** Returns false if it is too late to be believed: every instance has been heard from, or has had the time to reconnect. */
    boolean add(ShareLease lease, int calls, long span, long now) {
        if (over || (expected == 0 && now - started >= LimitDecider.DEPARTED_IF_NEEDED)) {
            return false;
        }
        expected = Math.max(expected, lease.instances());
        heard++;
        fallbacksHeard += lease.fallback();
        if (lease.departed().turns() > 0) {
            departedTurns =
                    Math.max(departedTurns, Math.min(calls, lease.departed().turns()));
            departedUntil = Math.max(
                    departedUntil, started + Math.min(span, lease.departed().lasts()));
        }
        return true;
    }

    /** Stops waiting for the rest once it has waited so long. What they may have used before then still counts for a span. */
    void giveUpAfter(long patience, int calls, long span, long now) {
        if (missing() > 0 && now - started >= patience) {
            departedTurns = (int) Math.min(calls, (long) departed(now).turns() + heldForMissing(calls));
            departedUntil = Math.max(departedUntil, started + span);
            over = true;
        }
        over |= expected > 0 && heard >= expected && now - started >= LimitDecider.DEPARTED_IF_NEEDED;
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

    ShareLease.Departed departed(long now) {
        return departedTurns > 0 && now < departedUntil
                ? new ShareLease.Departed(departedTurns, departedUntil - now)
                : ShareLease.Departed.NONE;
    }
}
