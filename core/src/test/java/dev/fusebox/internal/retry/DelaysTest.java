package dev.fusebox.internal.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Backoff;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DelaysTest {
    private static final long BASE = 100;
    private static final long MAX = 1000;

    @ParameterizedTest
    @CsvSource({
        "FIXED, 0, 100, 100",
        "FIXED, 25, 75, 125",
        "EXPONENTIAL, 0, 400, 400",
        "EXPONENTIAL, 50, 200, 600",
        "FULL_JITTER, 0, 0, 400",
        "EQUAL_JITTER, 0, 200, 400",
        "DECORRELATED_JITTER, 0, 100, 750"
    })
    void theThirdWaitSpansItsRange(Backoff backoff, double jitterPercent, long shortest, long longest) {
        Delays delays = new Delays(backoff, BASE, 2, MAX, jitterPercent);

        assertThat(delays.before(3, 250, 0)).isEqualTo(shortest);
        assertThat(delays.before(3, 250, 0.5)).isEqualTo((shortest + longest) / 2);
        assertThat(delays.before(3, 250, 1)).isEqualTo(longest);
    }

    @ParameterizedTest
    @EnumSource(Backoff.class)
    void aHugeRetryNumberNeitherPassesTheMaximumNorCollapses(Backoff backoff) {
        for (long max : List.of(MAX, Long.MAX_VALUE)) {
            for (int retry : List.of(64, 1025, Integer.MAX_VALUE)) {
                assertThat(new Delays(backoff, BASE, 2, max, 50).before(retry, max, 0.9))
                        .isBetween(BASE, max);
                assertThat(new Delays(backoff, 0, 2, max, 50).before(retry, 0, 0.9))
                        .isZero();
            }
        }
    }
}
