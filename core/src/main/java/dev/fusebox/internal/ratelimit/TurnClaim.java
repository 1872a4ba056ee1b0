package dev.fusebox.internal.ratelimit;

import java.util.concurrent.CompletableFuture;

/** A call's place in a rate limit's queue, and then its turn, which counts against the limit until it is started or dropped. */
public final class TurnClaim {
    final CompletableFuture<Boolean> granted = new CompletableFuture<>();

    /** Guarded by the limiter's lock. */
    boolean holdsTurn;

    /** When the pace has made up for its turn. Guarded by the limiter's lock. */
    long pacedUntil;

    private final RateLimiter limiter;

    TurnClaim(RateLimiter limiter) {
        this.limiter = limiter;
    }

    /** Completes when the wait is over: with true if it has a turn, and with false if it was withdrawn first. */
    public CompletableFuture<Boolean> outcome() {
        return granted;
    }

    public boolean isFrom(RateLimiter other) {
        return limiter.equals(other);
    }

    /** Leaves the queue, unless its turn has come. */
    public void withdraw() {
        limiter.withdraw(this);
    }

    /** The attempt starts now. */
    public void start() {
        limiter.settle(this, true);
    }

    /** The call will not start, and so uses up no turn. Harmless after a start. */
    public void drop() {
        withdraw();
        limiter.settle(this, false);
    }
}
