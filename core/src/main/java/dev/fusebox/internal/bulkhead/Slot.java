package dev.fusebox.internal.bulkhead;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * One permit of a bulkhead. Whoever holds it has it alone, and taking it orders that holder after the last one, so a
 * subclass can keep plain fields for its holder. It must not be touched after {@link #release}.
 */
public class Slot extends Padding {
    private static final AtomicIntegerFieldUpdater<Slot> TAKEN =
            AtomicIntegerFieldUpdater.newUpdater(Slot.class, "taken");

    private final Bulkhead home;
    private final boolean kept;
    private volatile int taken = 1;

    protected Slot(Bulkhead home, boolean kept) {
        this.home = home;
        this.kept = kept;
    }

    /** Whether it will be used again, rather than made for one holder at a time of high concurrency. */
    public final boolean isKept() {
        return kept;
    }

    /** Must be called exactly once for each time that it was acquired. */
    public final void release() {
        TAKEN.lazySet(this, 0);
        home.released(this);
    }

    final void free() {
        taken = 0;
    }

    final boolean isTaken() {
        return taken != 0;
    }

    final boolean tryTake() {
        return taken == 0 && TAKEN.compareAndSet(this, 0, 1);
    }
}
