package dev.fusebox.internal.bulkhead;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.time.Environment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many calls run at once, with a first-come queue, and knows their peak. There is no shared counter: each
 * permit is a slot of its own and a thread tends to get the one it had before, so callers write to different memory.
 *
 * <p>Why it is correct: {@code open} lists the slots that may be taken without the lock. Whenever it is not empty,
 * nobody is queued, and even with all of it taken neither the limit nor the known peak would be passed. Everything else
 * happens under the lock, which first empties {@code open} and then counts the slots that are taken. A lock-free caller
 * takes its slot first and then checks that {@code open} is unchanged, so either it is counted or it asks the lock. A
 * release frees its slot first and then looks at {@code open}, so either it is counted as free or it wakes the queue.
 * That order takes a fence, which is saved where no queue is allowed, since there is then nobody to wake.
 */
public final class Bulkhead {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Bounds the scan and the memory. Callers beyond this many take the lock and get a slot for one use. */
    private static final int MAX_KEPT = 64;

    private static final int HINTS = 64;
    private static final Slot[] NONE = {};

    private final ReentrantLock lock = new ReentrantLock();

    /** Where each thread last found a slot. A race or a collision only costs a longer scan. */
    private final byte[] hints = new byte[HINTS];

    private volatile Slot[] open = NONE;
    private volatile boolean mayHaveWaiters;

    /** The section that last set the limit. One thread at a time changes it. */
    private volatile @Nullable BulkheadPolicy followed;

    private volatile @Nullable AdaptiveLimit adaptive;

    /** A real set is made only when a caller waits. */
    private Set<QueueEntry> queue = Collections.emptySet();

    private final boolean alwaysBusy;
    private Slot[] kept = NONE;
    private int singleUseTaken;
    private int fixedLimit;
    private int limit;
    private int maxQueue;
    private int peak;

    public Bulkhead(int limit) {
        this(limit, false);
    }

    /** @param alwaysBusy whether each kept slot is a {@link BusySlot} from the start, as for the few that many endpoints share */
    Bulkhead(int limit, boolean alwaysBusy) {
        this.fixedLimit = limit;
        this.alwaysBusy = alwaysBusy;
    }

    /** Returns null if the limit is reached or others are waiting. */
    public @Nullable Slot tryAcquire() {
        Slot slot = tryWithoutLock();
        return slot != null ? slot : acquireUnderLock(false);
    }

    /** Takes a slot whatever the limit, for a call that has been admitted in some other way. */
    public Slot acquireAnyway() {
        Slot slot = tryWithoutLock();
        return slot != null ? slot : Objects.requireNonNull(acquireUnderLock(true));
    }

    /** Returns null if the queue is full. */
    public @Nullable QueueEntry enqueue() {
        begin();
        try {
            if (queue.size() >= maxQueue) {
                return null;
            }
            QueueEntry entry = new QueueEntry(this);
            queue = queue.isEmpty() ? new LinkedHashSet<>() : queue;
            queue.add(entry);
            return entry;
        } finally {
            end();
        }
    }

    /** Takes its size from a section, or has no limit with none. The same section again leaves the limit as it is. */
    public void follow(@Nullable BulkheadPolicy section, Environment environment) {
        if (Objects.equals(section, followed)) {
            return;
        }
        followed = section;
        if (section == null || !section.adaptive()) {
            adaptive = null;
        } else if (adaptive != null) {
            adaptive.bound(section.minConcurrent(), section.maxConcurrent());
        } else {
            adaptive = new AdaptiveLimit(
                    section.minConcurrent(), section.maxConcurrent(), environment, this::runningNow, this::adapt);
        }
        if (section == null) {
            resize(UNLIMITED, 0);
        } else {
            // With no time to wait there is no queue, whatever its size is said to be.
            resize(section.maxConcurrent(), section.maxWait().isZero() ? 0 : section.maxQueue());
        }
    }

    /** Null while the limit is fixed. */
    public @Nullable AdaptiveLimit adaptive() {
        return adaptive;
    }

    /** Calls that are running or queued stay so; none starts until fewer than the new limit run. */
    public void resize(int newLimit, int newMaxQueue) {
        begin();
        try {
            fixedLimit = newLimit;
            takeLimit();
            maxQueue = newMaxQueue;
        } finally {
            end();
        }
    }

    /** The most calls that ran at once since this was last asked. */
    public int drainPeak() {
        begin();
        try {
            int drained = peak;
            peak = running();
            return drained;
        } finally {
            end();
        }
    }

    /** How many hold a slot, and how many wait for one. */
    public record Load(int running, int queued) {}

    public Load load() {
        lock.lock();
        try {
            return new Load(running(), queue.size());
        } finally {
            lock.unlock();
        }
    }

    public List<Slot> keptSlots() {
        lock.lock();
        try {
            return List.of(kept);
        } finally {
            lock.unlock();
        }
    }

    void released(Slot slot) {
        if (slot.isKept() && !mayHaveWaiters) {
            return;
        }
        VarHandle.fullFence();
        if (slot.isKept() && open.length > 0) {
            return;
        }
        begin();
        try {
            singleUseTaken -= slot.isKept() ? 0 : 1;
        } finally {
            end();
        }
    }

    /** The old slot stays taken for good, so a caller that still has it in an old {@code open} passes it by. */
    void replace(Slot old, Slot replacement) {
        begin();
        try {
            kept = kept.clone();
            kept[Arrays.asList(kept).indexOf(old)] = replacement;
            replacement.free();
        } finally {
            end();
        }
    }

    boolean remove(QueueEntry entry) {
        begin();
        try {
            return queue.remove(entry);
        } finally {
            end();
        }
    }

    private @Nullable Slot tryWithoutLock() {
        Slot[] slots = open;
        int hint = (int) Thread.currentThread().getId() & (HINTS - 1);
        int index = hints[hint];
        for (int tried = 0; tried < slots.length; tried++, index++) {
            index = index < slots.length ? index : 0;
            Slot slot = slots[index];
            if (slot.tryTake()) {
                if (open != slots) {
                    return confirm(slot);
                }
                if (tried > 0) {
                    hints[hint] = (byte) index;
                }
                return slot;
            }
        }
        return null;
    }

    /** Others may have been rejected because this slot was taken, so it is kept if there is room for it. */
    @Nullable
    Slot confirm(Slot slot) {
        begin();
        try {
            int running = running();
            if (running <= limit && queue.isEmpty()) {
                peak = Math.max(peak, running);
                return slot;
            }
            slot.free();
            return null;
        } finally {
            end();
        }
    }

    private @Nullable Slot acquireUnderLock(boolean whateverTheLimit) {
        begin();
        try {
            int running = running();
            return whateverTheLimit || (running < limit && queue.isEmpty()) ? take(running) : null;
        } finally {
            end();
        }
    }

    private int runningNow() {
        lock.lock();
        try {
            return running();
        } finally {
            lock.unlock();
        }
    }

    private void adapt() {
        begin();
        end();
    }

    private void begin() {
        lock.lock();
        open = NONE;
        takeLimit();
    }

    private void takeLimit() {
        AdaptiveLimit moving = adaptive;
        limit = moving == null ? fixedLimit : Math.min(fixedLimit, moving.admits());
    }

    /** Serves the queue, opens what may be opened, and unlocks before it wakes anyone. */
    private void end() {
        List<Runnable> grants;
        try {
            grants = queue.isEmpty() ? List.of() : serveQueue();
            mayHaveWaiters = maxQueue > 0 || !queue.isEmpty();
            if (queue.isEmpty()) {
                reopen();
            }
        } finally {
            lock.unlock();
        }
        grants.forEach(Runnable::run);
    }

    private List<Runnable> serveQueue() {
        List<Runnable> grants = new ArrayList<>();
        Iterator<QueueEntry> waiting = queue.iterator();
        for (int running = running(); running < limit && waiting.hasNext(); running++) {
            QueueEntry entry = waiting.next();
            Slot slot = take(running);
            waiting.remove();
            grants.add(() -> entry.outcome().complete(Optional.of(slot)));
        }
        return grants;
    }

    /** Opens the most slots that, with those taken elsewhere, stay within the limit and the peak. */
    private void reopen() {
        int room = Math.min(limit, peak) - singleUseTaken;
        int count = kept.length;
        while (count > 0 && count > room) {
            count--;
            room -= kept[count].isTaken() ? 1 : 0;
        }
        open = count == kept.length ? kept : Arrays.copyOf(kept, count);
    }

    private Slot take(int running) {
        peak = Math.max(peak, running + 1);
        for (Slot slot : kept) {
            if (slot.tryTake()) {
                return slot;
            }
        }
        boolean keep = kept.length < MAX_KEPT;
        Slot slot = keep && alwaysBusy ? new BusySlot(this) : new Slot(this, keep);
        if (slot.isKept()) {
            kept = Arrays.copyOf(kept, kept.length + 1);
            kept[kept.length - 1] = slot;
        } else {
            singleUseTaken++;
        }
        return slot;
    }

    private int running() {
        int running = singleUseTaken;
        for (Slot slot : kept) {
            running += slot.isTaken() ? 1 : 0;
        }
        return running;
    }
}
