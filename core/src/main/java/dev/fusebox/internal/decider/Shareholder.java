package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import org.jspecify.annotations.Nullable;

/** What the decider knows of one instance that takes a rate limit. */
final class Shareholder {
    final Instance instance;
    final long joinedAt;
    final Grants grants = new Grants();

    /** What it allowed itself when it was first heard: a cached share, an earlier lease's, or else the whole limit. */
    final int firstTurns;

    ShareRequest request;
    long requestSentAt;
    long heardAt;
    boolean answered;

    /** The last lease that it was sent. */
    @Nullable
    ShareLease lease;

    /** Whether it has said that it runs a lease of this decider. */
    boolean confirmed;

    /** Whether it has brought a lease of an earlier decider. */
    boolean inherited;

    boolean gone;

    /** The turns that it may have left in use, as of when it went. */
    private TurnsInUse left = TurnsInUse.NONE;

    private long leftAt;

    Shareholder(Instance instance, ShareRequest request, long requestSentAt, long now) {
        this.instance = instance;
        this.request = request;
        this.requestSentAt = requestSentAt;
        this.firstTurns = request.turns();
        this.joinedAt = now;
        this.heardAt = now;
    }

    /** Until it has a lease it runs on no share of ours, and is believed about its calls up to an even one. */
    int held(int evenShare, long span, long now) {
        int held = grants.held(request.used(), span, now);
        return confirmed ? held : Math.max(held, Math.min(request.used(), evenShare));
    }

    /** What it has used is known as of its last request. Unless that was to say so, it may have gone on until the next was due. */
    void leave(int evenShare, long span, long now) {
        long unreported = 2 * LeaseTerms.renewAfter(lease != null && lease.relaxed());
        double atItsPace = Math.ceil((double) (request.wanted() + 1L) * (double) unreported / (double) span);
        int since = request.leaving() ? 0 : (int) Math.max(atItsPace, request.wanted() - request.used());
        left = request.inUse()
                .after(now - heardAt)
                .plus(TurnsInUse.of(since, span))
                .atMost(held(evenShare, span, now), span);
        leftAt = now;
        gone = true;
    }

    TurnsInUse leftInUse(long now) {
        return left.after(now - leftAt);
    }

    int share() {
        return lease == null ? 0 : lease.share();
    }

    FairShares.Demand demand(long now) {
        return new FairShares.Demand(request.wanted(), request.sinceTurn() + now - heardAt, request.refused());
    }
}
