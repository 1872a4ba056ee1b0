package dev.fusebox.internal.ratelimit;

import java.util.List;
import java.util.stream.IntStream;

/**
 * When the turns of the last span were taken. Turns that are close together share an entry, under the time of the last of them, so
 * the memory is bounded however high the limit is. A turn may therefore count a little too long, but never too briefly. Not
 * thread-safe.
 */
final class TurnLog {
    /** An entry covers at most this fraction of the span. */
    static final int PARTS = 250;

    record Entry(long time, long count) {}

    private long[] times = new long[4];
    private long[] counts = new long[4];
    private int oldest;
    private int size;
    private long newestBegan;
    private long total;

    long total() {
        return total;
    }

    /** The oldest comes first. */
    List<Entry> entries() {
        return IntStream.range(0, size)
                .mapToObj(index -> new Entry(times[at(index)], counts[at(index)]))
                .toList();
    }

    /** How many turns share the newest entry. */
    long inNewestEntry() {
        return size == 0 ? 0 : counts[at(size - 1)];
    }

    void add(long time, long count, long span) {
        total += count;
        if (size > 0 && time - newestBegan < span / PARTS) {
            int newest = at(size - 1);
            times[newest] += Math.max(0, time - times[newest]);
            counts[newest] += count;
            return;
        }
        if (size == times.length) {
            grow();
        }
        newestBegan = time;
        times[at(size)] = time;
        counts[at(size)] = count;
        size++;
    }

    /** Takes out a turn that was added at that time, unless it has been forgotten already. */
    void remove(long time, long span) {
        for (int index = 0; index < size; index++) {
            long after = times[at(index)] - time;
            if (counts[at(index)] > 0 && (after >= 0 || index == size - 1) && after <= span / PARTS) {
                counts[at(index)]--;
                total--;
                return;
            }
        }
    }

    /** Forgets the turns up to and including that time. */
    void forget(long time) {
        while (size > 0 && times[oldest] - time <= 0) {
            total -= counts[oldest];
            oldest = at(1);
            size--;
        }
    }

    /** When a turn was taken, counting from 0 for the oldest. */
    long timeOf(long turn) {
        int index = 0;
        for (long passed = counts[oldest]; passed <= turn; passed += counts[at(index)]) {
            index++;
        }
        return times[at(index)];
    }

    private int at(int index) {
        return (oldest + index) & (times.length - 1);
    }

    private void grow() {
        long[] moreTimes = new long[2 * size];
        long[] moreCounts = new long[2 * size];
        for (int index = 0; index < size; index++) {
            moreTimes[index] = times[at(index)];
            moreCounts[index] = counts[at(index)];
        }
        times = moreTimes;
        counts = moreCounts;
        oldest = 0;
    }
}
