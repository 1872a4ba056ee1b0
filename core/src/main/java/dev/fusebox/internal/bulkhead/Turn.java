package dev.fusebox.internal.bulkhead;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A place in a compartment's queue. */
public final class Turn {
    private final CompletableFuture<Optional<Slot>> outcome = new CompletableFuture<>();
    private final Compartment compartment;

    Turn(Compartment compartment) {
        this.compartment = compartment;
    }

    /** Completes with a slot, which must be released, or empty if the turn was withdrawn first. */
    public CompletableFuture<Optional<Slot>> outcome() {
        return outcome;
    }

    /** Leaves the queue, unless a slot has been granted already. */
    public void withdraw() {
        if (compartment.remove(this)) {
            outcome.complete(Optional.empty());
        }
    }
}
