package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import org.jspecify.annotations.Nullable;

/** What the decider knows of one instance that takes a rate limit. */
final class Shareholder {
    final Instance instance;
    final long joinedAt;
    final Grants grants = new Grants();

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

    Shareholder(Instance instance, ShareRequest request, long requestSentAt, long now) {
        this.instance = instance;
        this.request = request;
        this.requestSentAt = requestSentAt;
        this.joinedAt = now;
        this.heardAt = now;
    }

    /** Until it has a lease it runs on no share of ours, and is believed about its calls up to an even one. */
    int held(int evenShare, long span, long now) {
        int held = grants.held(gone ? Integer.MAX_VALUE : request.used(), span, now);
        return confirmed || gone ? held : Math.max(held, Math.min(request.used(), evenShare));
    }

    /** What it has used is known as of its last request, and it may have gone on at that pace until the next was due. */
    void leave(int evenShare, long span, long now) {
        long unreported = 2 * LeaseTerms.renewAfter(lease != null && lease.relaxed());
        double likely =
                request.used() + Math.ceil((double) (request.wanted() + 1L) * (double) unreported / (double) span);
        grants.end((int) Math.min(held(evenShare, span, now), likely), now + span);
        gone = true;
    }

    int share() {
        return lease == null ? 0 : lease.share();
    }

    FairShares.Demand demand(long now) {
        return new FairShares.Demand(request.wanted(), request.sinceTurn() + now - heardAt);
    }
}
