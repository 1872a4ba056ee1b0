package dev.fusebox.internal.traffic;

import java.util.HashMap;
import java.util.Map;

/** Everything that a meter has counted so far. The counts leave out zeros. */
public record Totals(Map<Counter, Long> counts, Histogram successes, Histogram failures) {
    public long count(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }

    Traffic since(Totals earlier, Map<String, Long> exceptions, int peakConcurrency, boolean idempotent) {
        return new Traffic(
                growth(earlier.counts, counts),
                growth(earlier.successes.counts(), successes.counts()),
                growth(earlier.failures.counts(), failures.counts()),
                exceptions,
                peakConcurrency,
                idempotent);
    }

    private static <K> Map<K, Long> growth(Map<K, Long> before, Map<K, Long> after) {
        Map<K, Long> growth = new HashMap<>(after);
        before.forEach((key, count) -> growth.merge(key, -count, Long::sum));
        growth.values().removeIf(count -> count == 0);
        return growth;
    }
}
