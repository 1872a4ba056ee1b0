package dev.fusebox.internal.traffic;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The counts of a {@link Totals}, in eight bytes each, for a meter to keep. The sums of time are left out. */
@SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
final class PackedTotals {
    static final PackedTotals NONE = new PackedTotals(new long[0]);

    private static final List<Counter> COUNTERS = List.of(Counter.values());
    private static final int FIRST_FAILURE = Latencies.BUCKETS;
    private static final int FIRST_COUNTER = 2 * Latencies.BUCKETS;
    private static final int KEYS = FIRST_COUNTER + COUNTERS.size();

    /** Each is a count times {@link #KEYS}, plus its key. */
    private final long[] entries;

    private PackedTotals(long[] entries) {
        this.entries = entries;
    }

    static PackedTotals of(Totals totals) {
        LongStream.Builder entries = LongStream.builder();
        totals.successes().counts().forEach((bucket, count) -> entries.add(count * KEYS + bucket));
        totals.failures().counts().forEach((bucket, count) -> entries.add(count * KEYS + FIRST_FAILURE + bucket));
        totals.counts().forEach((counter, count) -> entries.add(count * KEYS + FIRST_COUNTER + counter.ordinal()));
        return new PackedTotals(entries.build().toArray());
    }

    Totals unpack() {
        Map<Integer, Long> successes = new HashMap<>();
        Map<Integer, Long> failures = new HashMap<>();
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        for (long entry : entries) {
            int key = (int) (entry % KEYS);
            if (key < FIRST_FAILURE) {
                successes.put(key, entry / KEYS);
            } else if (key < FIRST_COUNTER) {
                failures.put(key - FIRST_FAILURE, entry / KEYS);
            } else {
                counts.put(COUNTERS.get(key - FIRST_COUNTER), entry / KEYS);
            }
        }
        return new Totals(counts, new Histogram(successes, 0), new Histogram(failures, 0));
    }
}
