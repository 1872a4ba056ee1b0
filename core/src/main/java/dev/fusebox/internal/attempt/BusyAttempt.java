package dev.fusebox.internal.attempt;

import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;

/** The attempt of a {@link BusySlot}. It is padded as that is. */
@SuppressWarnings("unused")
final class BusyAttempt extends Attempt {
    private long first;
    private long second;
    private long third;
    private long fourth;
    private long fifth;
    private long sixth;
    private long seventh;

    BusyAttempt(Endpoint endpoint, Slot slot, Pipeline pipeline) {
        super(endpoint, slot, pipeline);
    }
}
