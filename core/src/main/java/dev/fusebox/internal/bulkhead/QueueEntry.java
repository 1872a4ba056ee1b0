package dev.fusebox.internal.bulkhead;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A place in a bulkhead's queue. */
public final class QueueEntry {
    private final CompletableFuture<Optional<Slot>> outcome = new CompletableFuture<>();
    private final Bulkhead bulkhead;

    QueueEntry(Bulkhead bulkhead) {
        this.bulkhead = bulkhead;
    }

    /** Completes with a slot, which must be released, or empty if the turn was withdrawn first. */
    public CompletableFuture<Optional<Slot>> outcome() {
        return outcome;
    }

    /** Leaves the queue, unless a slot has been granted already. */
    public void withdraw() {
        if (bulkhead.remove(this)) {
            outcome.complete(Optional.empty());
        }
    }
}
