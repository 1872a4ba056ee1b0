package dev.fusebox.internal.fleet;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.RateLimiter;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Asks for one limiter's share, and applies the leases. Times are the agent's uptime in milliseconds. Not thread-safe. */
final class LimitClient {
    /** Over a longer span than this, the turns that were used say more of the demand than its latest rate does. */
    private static final long SHORT_SPAN = 5000;

    /** An instance that has been refused wants a turn for this long, and a span more, however rare its calls are. */
    private static final long WANTS_FOR = 60_000;

    /** And for this long it is first in line for the turns that are kept for odd calls. */
    private static final long REFUSED_FOR = 3_600_000;

    /** Over a long span, it wants what it has used, and enough for this long at its latest rate. */
    private static final long LOOKS_AHEAD = 10_000;

    private static final double FEW_TURNS = 3.5;
    private static final double ESTIMATE_ERROR = 0.2;

    final RateLimiter limiter;

    private final LimitName name;
    private final long origin;
    private final long joined;
    private final DemandEstimate demand = new DemandEstimate();
    private @Nullable ShareLease lease;
    private @Nullable ShareRequest told;
    private RateLimiter.Usage usage;
    private long toldAt;
    private long lastTurn;
    private long refusedAt = -1;
    private boolean owed = true;

    /** The origin is the clock's reading, in nanoseconds, at an uptime of 0. */
    LimitClient(LimitName name, RateLimiter limiter, long origin, long now) {
        this.name = name;
        this.limiter = limiter;
        this.origin = origin;
        this.joined = now;
        this.lastTurn = now;
        this.usage = limiter.usage();
        demand.add(now, usage.granted() + usage.refused());
    }

    boolean isInUse() {
        return name.equals(limiter.fleetName());
    }

    boolean hasGoneWithoutLease(long now) {
        return lease == null && now - joined >= LeaseTerms.SHARE_LASTS;
    }

    void owe() {
        owed = true;
    }

    /** Returns false for one that has been overtaken. */
    boolean receive(ShareLease given, long now) {
        boolean newer = lease == null
                || given.requestSentAt() > lease.requestSentAt()
                || (given.requestSentAt() == lease.requestSentAt()
                        && given.term() == lease.term()
                        && given.number() > lease.number());
        if (!newer || !isInUse()) {
            return false;
        }
        lease = given;
        owed |= given.confirm();
        limiter.allow(new LeasedShare(
                given.calls(),
                given.share(),
                given.fallback(),
                nanosAt(Math.min(now, given.requestSentAt()) + LeaseTerms.SHARE_LASTS),
                nanosAt(now + LeaseTerms.growsAfter(given.relaxed(), per()))));
        return true;
    }

    /** Null while there is nothing to say. */
    @Nullable
    ShareRequest next(long now) {
        RateLimiter.Usage before = usage;
        usage = limiter.usage();
        demand.add(now, usage.granted() + usage.refused());
        if (usage.granted() > before.granted()) {
            lastTurn = now;
            refusedAt = -1;
        } else if (usage.refused() > before.refused()) {
            refusedAt = now;
        }
        ShareRequest request = request(now, false);
        if (!owed && told != null && !isDue(request, told, now)) {
            return null;
        }
        owed = false;
        told = request;
        toldAt = now;
        return request;
    }

    ShareRequest leave(long now) {
        return request(now, true);
    }

    private boolean isDue(ShareRequest request, ShareRequest before, long now) {
        boolean relaxed = lease != null && lease.relaxed() && lease.requestSentAt() >= toldAt;
        boolean freesTurns = before.used() > request.turns() && request.used() < before.used();
        int change = Math.abs(request.wanted() - before.wanted());
        boolean wantsOther = (change > 1 && change > before.wanted() / 5) || (before.wanted() == 0 && change > 0);
        boolean stillShort =
                request.turns() == before.turns() && Math.min(request.wanted(), before.wanted()) > request.turns();
        boolean matters = !stillShort && (!relaxed || request.wanted() > request.turns() / 2);
        return now - toldAt >= LeaseTerms.renewAfter(relaxed) || freesTurns || (wantsOther && matters);
    }

    private ShareRequest request(long now, boolean leaving) {
        long per = per();
        TurnsInUse inUse = limiter.inUse();
        int used = inUse.turns();
        double rate = demand.perMillisecond() * (double) per;
        // A share that just fits its demand loses about half a turn to timing. That matters only to a small one, which
        // is rounded up.
        int wanted = rate == 0 ? 0 : (int) Math.ceil(rate < FEW_TURNS ? rate + ESTIMATE_ERROR : rate - ESTIMATE_ERROR);
        if (per > SHORT_SPAN) {
            double ahead = Math.min(wanted, used + Math.ceil(demand.perMillisecond() * LOOKS_AHEAD));
            wanted = (int) Math.max(ahead, used > 0 ? used + 1.0 : 0);
        }
        if (refusedAt >= 0 && now - refusedAt < WANTS_FOR + per) {
            wanted = Math.max(wanted, 1);
        }
        return new ShareRequest(
                name,
                limiter.section().calls(),
                per,
                lease,
                usage.turns(),
                inUse,
                Math.min(wanted, LeaseTerms.mostWanted(per)),
                now - lastTurn,
                refusedAt >= 0 && now - refusedAt < REFUSED_FOR,
                leaving);
    }

    private long per() {
        return limiter.section().per().plusNanos(999_999).toMillis();
    }

    private long nanosAt(long uptime) {
        return origin + TimeUnit.MILLISECONDS.toNanos(uptime);
    }
}
