package dev.fusebox.internal.bulkhead;

import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.adaptive.PermitSamples;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One permit of a bulkhead. Whoever holds it has it alone, and taking it orders that holder after the last one, so its
 * attachment can keep plain fields for its holder. It must not be touched after {@link #release}.
 */
public sealed class Slot permits BusySlot {
    /** What holders keep with a slot and use again, so that they allocate nothing. */
    public interface Attachment {
        /** Drops the timers that it keeps for its next use. Any thread may call it. */
        void rest();
    }

    private static final AtomicIntegerFieldUpdater<Slot> TAKEN =
            AtomicIntegerFieldUpdater.newUpdater(Slot.class, "taken");

    private final Bulkhead home;
    private final boolean kept;
    private volatile int taken = 1;
    private volatile @Nullable Attachment attachment;

    /** What its holders have told an adaptive limit. */
    private @Nullable PermitSamples samples;

    Slot(Bulkhead home, boolean kept) {
        this.home = home;
        this.kept = kept;
    }

    /** Whether it will be used again, rather than made for one holder at a time of high concurrency. */
    public boolean isKept() {
        return kept;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean belongsTo(Bulkhead bulkhead) {
        return home == bulkhead;
    }

    public @Nullable Attachment attachment() {
        return attachment;
    }

    public void attach(Attachment given) {
        attachment = given;
    }

    /** For its holder. Null if the slot does not last. */
    public @Nullable PermitSamples samplesFor(AdaptiveLimit limit) {
        if (kept && (samples == null || !samples.areFor(limit))) {
            samples = limit.newPermit();
        }
        return samples;
    }

    /** Must be called exactly once for each time that it was acquired. */
    public void release() {
        TAKEN.lazySet(this, 0);
        home.released(this);
    }

    /** In place of {@link #release}, for a kept slot that is taken very often. A {@link BusySlot} with no attachment takes its place. */
    public void releaseAsBusy() {
        Slot busy = new BusySlot(home);
        busy.samples = samples;
        home.replace(this, busy);
    }

    void free() {
        taken = 0;
    }

    boolean isTaken() {
        return taken != 0;
    }

    boolean tryTake() {
        return taken == 0 && TAKEN.compareAndSet(this, 0, 1);
    }
}
