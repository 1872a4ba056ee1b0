package dev.fusebox.internal.ratelimit;

/** How much of a rate limit this instance may use. It is asked under the limiter's lock, so it must only calculate. */
public interface Share {
    Share WHOLE = (calls, now) -> calls;

    /** How many turns a span may hold at that time, where the whole limit is so many calls. */
    int turns(int calls, long now);
}
