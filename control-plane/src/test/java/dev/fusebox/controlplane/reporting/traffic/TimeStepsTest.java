package dev.fusebox.controlplane.reporting.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimeStepsTest {
    private static final Duration STEP = Duration.ofSeconds(10);

    @Test
    void reportsThatStraddleTheStepsStillGiveAnEvenRate() {
        Instant end = Instant.ofEpochSecond(64);
        TimeSteps steps = TimeSteps.covering(Instant.ofEpochSecond(13), end, STEP);
        double[] calls = new double[steps.count()];

        for (int from = 1; from < 70; from += 7) {
            steps.spread(
                    Instant.ofEpochSecond(from),
                    Instant.ofEpochSecond(from + 7),
                    end,
                    (index, share) -> calls[index] += 70 * share);
        }

        assertThat(steps.start()).isEqualTo(Instant.ofEpochSecond(10));
        assertThat(IntStream.range(0, steps.count()).mapToObj(index -> calls[index] / steps.seconds(index, end)))
                .hasSize(6)
                .allSatisfy(rate -> assertThat(rate).isCloseTo(10, within(1e-9)));
    }
}
