package dev.fusebox.internal.traffic;

import dev.fusebox.Statistics;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Attempts by {@link Latencies} bucket, with no zeros, and the time that they took in all. */
public record Histogram(Map<Integer, Long> counts, double nanos) implements Statistics.Latency {
    static final Histogram EMPTY = new Histogram(Map.of(), 0);

    static Histogram of(LatencyCounts shared, List<CounterStripe> stripes) {
        long[] sums = new long[Latencies.BUCKETS];
        double nanos = shared.addTo(sums);
        for (CounterStripe stripe : stripes) {
            nanos += stripe.addTo(sums);
        }
        return new Histogram(
                IntStream.range(0, sums.length)
                        .filter(bucket -> sums[bucket] > 0)
                        .boxed()
                        .collect(Collectors.toUnmodifiableMap(bucket -> bucket, bucket -> sums[bucket])),
                nanos);
    }

    @Override
    public long count() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public Duration total() {
        return Duration.ofSeconds((long) (nanos / 1e9), (long) (nanos % 1e9));
    }

    @Override
    public SortedMap<Duration, Long> buckets() {
        SortedMap<Duration, Long> byEnd = new TreeMap<>();
        counts.forEach((bucket, count) -> byEnd.put(Duration.ofNanos(Latencies.start(bucket + 1)), count));
        return Collections.unmodifiableSortedMap(byEnd);
    }

    @Override
    public Optional<Duration> percentile(double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException("percent must be from 0 to 100, not " + percent);
        }
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(Duration.ofNanos((long) Latencies.percentile(counts, percent / 100)));
    }
}
