package dev.fusebox.internal.breaker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TimeWindowTest extends BreakerFixture {
    @Test
    void theCountsOfATimeWindowIncludeSuccessesThatTookNoLockAndAnyThreadCanReadThem() throws Exception {
        edit(rules -> rules.windowTime(seconds(10)));

        call(12, false);

        assertThat(counts()).containsExactly(12L, 0L, 0L);
        assertThat(CompletableFuture.supplyAsync(this::counts).get(10, TimeUnit.SECONDS))
                .containsExactly(12L, 0L, 0L);
    }

    @Test
    void aSuccessSkipsTheLockFromTheMinimumOfCallsUntilTheSecondEnds() {
        TimeWindow window = new TimeWindow(rules(rules -> rules.windowTime(seconds(10))));
        long now = seconds(5).toNanos();
        for (int call = 0; call < 4; call++) {
            assertThat(window.tryAddSuccess(now)).isFalse();
            window.add(false, false, now);
        }

        assertThat(window.tryAddSuccess(seconds(6).toNanos() - 1)).isTrue();
        assertThat(window.tryAddSuccess(seconds(6).toNanos())).isFalse();
    }
}
