package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;

/** A whole rate limit: so many calls in so many milliseconds. */
record LimitSize(int calls, long per) {
    long span() {
        return LeaseTerms.span(per);
    }
}
