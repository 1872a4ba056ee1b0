package dev.fusebox.internal.bulkhead;

/**
 * A kept slot that ends in a cache line of nothing. The collector moves a bulkhead's slots next to each other, and without that line each
 * caller's writes would take its neighbour's away. Only calls of a few microseconds notice this, so other slots save the memory.
 */
@SuppressWarnings("unused")
public final class BusySlot extends Slot {
    private long first;
    private long second;
    private long third;
    private long fourth;
    private long fifth;
    private long sixth;
    private long seventh;

    BusySlot(Bulkhead home) {
        super(home, true);
    }
}
