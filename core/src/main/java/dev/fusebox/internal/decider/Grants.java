package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import java.util.ArrayList;
import java.util.List;

/**
 * The leases that one instance may be running, and so the turns that nobody else can have. A lease counts until a later one is
 * confirmed, and the turns that were used under it count for a span more. An instance is believed about what it has used only up
 * to what it was given.
 */
final class Grants {
    /** Past so many, two entries become one that counts for as much and as long as either. */
    private static final int KEPT = 8;

    /** The kept turns are those that it has after the lapse. */
    private record Grant(long number, int share, int kept, int fallback, long at, long silentAt) {
        Grant and(Grant later) {
            return new Grant(
                    later.number,
                    Math.max(share, later.share),
                    Math.max(kept, later.kept),
                    Math.max(fallback, later.fallback),
                    later.at,
                    Math.min(silentAt, later.silentAt));
        }
    }

    /** Turns that may have been used under a lease that is over. */
    private record Resting(int turns, long until) {}

    private final List<Grant> out = new ArrayList<>();
    private final List<Resting> resting = new ArrayList<>();

    void add(long number, int share, int fallback, long now, long silentAt) {
        out.add(new Grant(number, share, Math.min(share, fallback), fallback, now, silentAt));
        if (out.size() > KEPT) {
            out.set(0, out.remove(0).and(out.get(0)));
        }
    }

    void confirm(long number, long span, long now) {
        while (out.size() > 1 && out.get(0).number() < number) {
            Grant over = out.remove(0);
            rest(Math.max(over.share(), over.fallback()), now + span);
        }
    }

    void rest(int turns, long until) {
        resting.removeIf(earlier -> earlier.turns() <= turns);
        if (resting.size() == KEPT) {
            resting.add(new Resting(resting.remove(KEPT - 1).turns(), until));
        } else {
            resting.add(new Resting(turns, until));
        }
    }

    /** Whether the instance may have gone over to its fallback share, or soon will. */
    boolean isSilent(long now) {
        return out.stream().anyMatch(grant -> now >= grant.silentAt());
    }

    int fallback() {
        return out.stream().mapToInt(Grant::fallback).max().orElse(0);
    }

    /** The most turns that the instance may have in any span that ends from now on. */
    int held(int used, long span, long now) {
        resting.removeIf(turns -> now >= turns.until());
        int held =
                Math.min(used, resting.stream().mapToInt(Resting::turns).max().orElse(0));
        for (Grant grant : out) {
            boolean lapsed = now >= grant.at() + LeaseTerms.SHARE_LASTS + LeaseTerms.MARGIN + span;
            held = Math.max(held, lapsed ? grant.kept() : grant.share());
        }
        return isSilent(now) ? Math.max(held, fallback()) : held;
    }
}
