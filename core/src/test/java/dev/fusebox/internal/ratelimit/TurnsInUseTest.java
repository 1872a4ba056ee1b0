package dev.fusebox.internal.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TurnsInUseTest {
    @Test
    void aSumOfManyIsNeverTooLowAndStaysClose() {
        long[] lasts = new Random(1).longs(300, 1, 60_000).toArray();
        TurnsInUse sum = TurnsInUse.NONE;
        for (long one : lasts) {
            sum = sum.plus(TurnsInUse.of(1, one));
        }

        assertThat(sum.steps()).hasSize(TurnsInUse.MAX_STEPS);
        for (long time = 0; time <= 60_000; time += 250) {
            long now = time;
            int exact = (int) IntStream.range(0, lasts.length)
                    .filter(index -> lasts[index] > now)
                    .count();
            assertThat(sum.after(time).turns()).isBetween(exact, exact + 50);
        }
    }

    @Test
    void boundsApplyAtEachTime() {
        TurnsInUse falling = TurnsInUse.of(4, 100).plus(TurnsInUse.of(6, 10));

        assertThat(falling.atMost(5, 50).steps())
                .containsExactly(new TurnsInUse.Step(5, 10), new TurnsInUse.Step(4, 50));
        assertThat(falling.atLeast(TurnsInUse.of(5, 50)).steps())
                .containsExactly(new TurnsInUse.Step(10, 10), new TurnsInUse.Step(5, 50), new TurnsInUse.Step(4, 100));
    }
}
