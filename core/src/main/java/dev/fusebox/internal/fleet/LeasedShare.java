package dev.fusebox.internal.fleet;

import dev.fusebox.internal.ratelimit.Share;

/** A share over time, should no further lease come. Times are in nanoseconds. */
record LeasedShare(int limit, int share, int fallback, long lapsesAt, long growsAt) implements Share {
    /** For an instance that has no lease, and knows its fallback from an earlier run. */
    static LeasedShare of(FallbackShare cached, long now) {
        return new LeasedShare(cached.calls(), cached.turns(), cached.turns(), now, now);
    }

    /** An edit that lowers the limit takes effect at once. One that raises it waits for the next lease. */
    @Override
    public int turns(int calls, long now) {
        int turns;
        if (now - growsAt >= 0) {
            turns = fallback;
        } else {
            turns = now - lapsesAt >= 0 ? Math.min(share, fallback) : share;
        }
        return calls < limit ? (int) ((long) turns * calls / limit) : turns;
    }
}
