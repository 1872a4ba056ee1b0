package dev.fusebox.controlplane.reporting.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BreakerOutcomesTest {
    /** Ten calls, each of which made a slow attempt that failed, and then a fast one that succeeded. */
    private static final Traffic RESCUED = new Traffic(
            Map.of(Counter.SUCCESSES, 10L, Counter.ATTEMPTS, 20L, Counter.RETRIES, 10L),
            Map.of(Latencies.bucketOf(Duration.ofMillis(1).toNanos()), 10L),
            Map.of(Latencies.bucketOf(Duration.ofSeconds(5).toNanos()), 10L),
            Map.of(),
            1,
            true);

    @Test
    void aBreakerThatCountsCallsDoesNotHearOfTheAttemptsThatWereRetried() {
        assertThat(under(BreakerPolicy.Counts.CALLS)).isEqualTo(new BreakerOutcomes(10, 0, 0));
        assertThat(under(BreakerPolicy.Counts.ATTEMPTS)).isEqualTo(new BreakerOutcomes(20, 10, 10));
    }

    @Test
    void aRejectionByARateLimitIsNothingToABreakerThatCountsThoseOfTheBulkhead() {
        Traffic limited = new Traffic(
                Map.of(Counter.SUCCESSES, 10L, Counter.REJECTED_RATE_LIMIT, 80L, Counter.REJECTED_BULKHEAD, 2L),
                Map.of(),
                Map.of(),
                Map.of(),
                1,
                false);
        BreakerPolicy breaker =
                BreakerPolicy.builder().countBulkheadRejections(true).build();

        assertThat(BreakerOutcomes.of(limited, breaker, Optional.empty())).isEqualTo(new BreakerOutcomes(12, 2, 0));
    }

    @Test
    void callsAndAttemptsCannotBeAddedTogether() {
        assertThatThrownBy(() -> RESCUED.count(Counter.SUCCESSES, Counter.RETRIES))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static BreakerOutcomes under(BreakerPolicy.Counts counts) {
        return BreakerOutcomes.of(
                RESCUED,
                BreakerPolicy.builder()
                        .counts(counts)
                        .slowAfter(Duration.ofSeconds(1))
                        .build(),
                Optional.empty());
    }
}
