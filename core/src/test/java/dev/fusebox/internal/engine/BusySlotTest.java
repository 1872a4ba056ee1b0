package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Permit;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.bulkhead.BusySlot;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.internal.traffic.Counter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A slot whose calls follow each other closely is replaced by one that counts by itself. No caller and no count may notice. */
class BusySlotTest extends EngineFixture {
    private static final int ENOUGH = 1500;

    @Test
    void onlyCallsInQuickSuccessionMakeASlotBusy() {
        for (int i = 0; i < ENOUGH; i++) {
            take(millis(1));
        }
        assertThat(slots()).singleElement().isNotInstanceOf(BusySlot.class);

        succeed(ENOUGH);

        assertThat(slots()).singleElement().isInstanceOf(BusySlot.class);
    }

    @Test
    void quickAndSlowCallsBeforeAndAfterAreAllCountedAndTimed() {
        take(millis(3));
        for (int i = 0; i < ENOUGH; i++) {
            take(Duration.ofNanos(2000));
        }
        assertThat(traffic().count(Counter.SUCCESSES)).isEqualTo(ENOUGH + 1);
        take(millis(3));
        take(Duration.ofNanos(2000));

        Statistics counted = guard.statistics();
        assertThat(counted.attempts()).isEqualTo(ENOUGH + 3);
        assertThat(counted.successLatency().buckets().values()).containsExactly(ENOUGH + 1L, 2L);
        assertThat(counted.successLatency().total()).isEqualTo(millis(6).plusNanos(2000L * (ENOUGH + 1)));
        assertThat(traffic().count(Counter.SUCCESSES)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLimitHoldsForEveryCallOnTheWay(boolean shared) {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(2).shared(shared).build()));
        Permit held = guard.acquire();

        for (int i = 0; i < ENOUGH; i++) {
            assertThat(guard.<Integer, RuntimeException>call(() -> admitted(1))).isZero();
        }

        held.close();
        assertThat(slots()).hasAtLeastOneElementOfType(BusySlot.class).hasSize(2);
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void aTimeoutStillEndsItsAttempts() {
        push(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        succeed(ENOUGH);
        CompletableFuture<String> call = guard.callAsync(EngineFixture::cancellable);

        time.advance(seconds(1));

        assertThatThrownBy(() -> call.getNow("still running")).hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(guard.statistics().timeouts()).isOne();
    }

    private void take(Duration duration) {
        guard.call(() -> {
            time.advance(duration);
            return "ok";
        });
    }

    private List<Slot> slots() {
        return ((GuardView) guard).target().currentPipeline().bulkhead.own.keptSlots();
    }
}
