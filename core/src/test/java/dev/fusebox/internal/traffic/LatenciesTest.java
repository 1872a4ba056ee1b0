package dev.fusebox.internal.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LatenciesTest {

    @Test
    void bucketsStartWhereTheProtocolSays() {
        for (int bucket = 1; bucket < Latencies.BUCKETS; bucket++) {
            long start = (4 + bucket % 4) * (1L << (8 + bucket / 4));
            assertThat(List.of(Latencies.bucketOf(start - 1), Latencies.bucketOf(start)))
                    .containsExactly(bucket - 1, bucket);
        }
        assertThat(List.of(Latencies.bucketOf(-1), Latencies.bucketOf(Long.MAX_VALUE)))
                .containsExactly(0, 127);
    }

    @Test
    void percentilesComeCloseToThoseOfTheSamples() {
        long[] samples = new Random(7)
                .doubles(10_000)
                .mapToLong(share -> (long) (1e6 * Math.pow(1000, share)))
                .sorted()
                .toArray();
        Map<Integer, Long> histogram = new HashMap<>();
        Arrays.stream(samples).forEach(sample -> histogram.merge(Latencies.bucketOf(sample), 1L, Long::sum));

        assertThat(Latencies.percentile(histogram, 0.5)).isCloseTo((double) samples[5000], withinPercentage(3));
        assertThat(Latencies.percentile(histogram, 0.95)).isCloseTo((double) samples[9500], withinPercentage(3));
    }
}
