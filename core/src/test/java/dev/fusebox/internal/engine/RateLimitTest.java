package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.spi.HttpCalls;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RateLimitTest extends RateLimitFixture {
    @ParameterizedTest
    @EnumSource
    void aCallOverTheLimitIsRejectedUntilTheOldestTurnIsASpanOld(EntryPoint entry) throws Exception {
        limit(RateLimitPolicy.builder(2));
        entry.call(guard, time, () -> "first");
        time.advance(millis(300));
        entry.call(guard, time, () -> "second");

        assertThatThrownBy(() -> entry.call(guard, time, () -> "third"))
                .hasMessageStartingWith("The rate limit of payments/charge is reached: 2 in 1s")
                .isInstanceOfSatisfying(
                        RateLimitedException.class,
                        rejection -> assertThat(rejection.retryAfter()).isEqualTo(millis(700)));
        assertThat(guard.statistics().rejections(Statistics.Rejection.RATE_LIMIT))
                .isEqualTo(1);

        time.advance(millis(700).minusNanos(1));
        assertThat(admitted(1)).isZero();
        time.advance(Duration.ofNanos(1));
        assertThat(admitted(2)).isEqualTo(1);
    }

    @Test
    void anIsolatedCallTakesATurnToo() {
        limit(RateLimitPolicy.builder(1));

        assertThat(guard.isolated().call(() -> "ran")).isEqualTo("ran");
        assertThatThrownBy(() -> guard.isolated().call(() -> "ran")).isInstanceOf(RateLimitedException.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"BLOCKING", "BY_HAND", "ADAPTER"})
    void aBlockedCallerGoesOnWhenItsTurnComes(EntryPoint entry) throws Exception {
        assertWaitsASecond(() -> entry.call(guard, time, time::nanos));
    }

    @Test
    void anIsolatedCallerGoesOnWhenItsTurnComes() throws Exception {
        assertWaitsASecond(() -> guard.isolated().call(time::nanos));
    }

    @Test
    void afterABurstTheCallsAreEvenlySpaced() {
        limit(RateLimitPolicy.builder(10).burst(3));

        assertThat(admitted(10)).isEqualTo(3);
        assertThat(retryAfter()).isEqualTo(millis(100));
        time.advance(millis(100));
        assertThat(admitted(10)).isEqualTo(1);
        time.advance(seconds(60));
        assertThat(admitted(10)).isEqualTo(3);
    }

    @Test
    void waitersGoInOrderAndOneWhoseTurnIsTooLateIsRejectedAtOnce() {
        limit(RateLimitPolicy.builder(10).burst(1).maxWait(millis(300)));
        List<CompletableFuture<Long>> calls = List.of(start(), start(), start(), start());

        assertThat(start()).isCompletedExceptionally();
        assertThat(retryAfter()).isEqualTo(millis(400));
        time.advance(millis(300));

        assertThat(calls).extracting(call -> call.getNow(null)).containsExactly(0L, 100L, 200L, 300L);
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void aNewcomerDoesNotPassAWaiterWhoseTimerIsLate() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        CompletableFuture<Long> waiter = start();

        time.jump(seconds(1));
        CompletableFuture<Long> newcomer = start();
        time.runDue();
        time.advance(seconds(1));

        assertThat(waiter).isCompletedWithValue(1000L);
        assertThat(newcomer).isCompletedWithValue(2000L);
    }

    @Test
    void aTurnBeyondTheTotalTimeoutIsNotWaitedFor() {
        push(policy -> policy.rateLimit(
                        RateLimitPolicy.builder(1).maxWait(seconds(5)).build())
                .timeout(TimeoutPolicy.builder().total(millis(1500)).build()));
        succeed(1);
        CompletableFuture<Long> inTime = start();

        assertFailed(start(), RateLimitedException.class);
        time.advance(seconds(1));
        assertThat(inTime).isCompletedWithValue(1000L);
    }

    @ParameterizedTest
    @EnumSource(names = "BY_HAND", mode = EnumSource.Mode.EXCLUDE)
    void aRetryTakesATurnAndWithNoneTheCallEndsWithItsLastFailure(EntryPoint entry) {
        push(policy -> policy.rateLimit(RateLimitPolicy.builder(2).build())
                .retry(RetryPolicy.builder()
                        .maxAttempts(5)
                        .backoff(Backoff.FIXED)
                        .baseDelay(millis(10))
                        .build()));

        assertThatThrownBy(() -> entry.call(guard.idempotent(), time, EngineFixture::broken))
                .hasMessage("broken");

        assertThat(guard.statistics().attempts()).isEqualTo(2);
        assertThat(admitted(1)).isZero();
    }

    @Test
    void aRejectionIsNoFailureForTheBreakerAndGivesBackItsTrial() {
        push(policy -> policy.rateLimit(
                        RateLimitPolicy.builder(2).per(seconds(60)).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(2)
                        .failureRatePercent(100)
                        .openFor(seconds(1))
                        .probes(1)
                        .build()));
        succeed(2);
        assertThat(admitted(20)).isZero();
        assertThat(transitions).isEmpty();

        time.advance(seconds(60));
        fail(2);
        time.advance(seconds(59));
        assertThat(retryAfter()).isEqualTo(seconds(1));
        assertThat(retryAfter()).isEqualTo(seconds(1));
        time.advance(seconds(1));
        succeed(1);

        assertThat(guard.state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aCallThatAFullBulkheadRejectsUsesNoTurn() {
        limitAndBulkhead(RateLimitPolicy.builder(3).burst(2), BulkheadPolicy.builder(1));
        Permit held = guard.acquire();
        for (int call = 0; call < 5; call++) {
            assertThatThrownBy(() -> succeed(1)).isInstanceOf(BulkheadFullException.class);
        }
        held.close();

        assertThat(admitted(3)).isEqualTo(1);
    }

    @Test
    void aCallWhoseWaitForTheBulkheadRunsOutUsesNoTurn() {
        limitAndBulkhead(RateLimitPolicy.builder(2), BulkheadPolicy.builder(1).maxWait(millis(100)));
        Permit held = guard.acquire();
        CompletableFuture<Long> waiter = start();
        time.advance(millis(100));
        held.close();

        assertFailed(waiter, BulkheadFullException.class);
        assertThat(admitted(2)).isEqualTo(1);
    }

    @Test
    void aTurnCountsFromTheStartOfItsAttemptHoweverLongTheBulkheadHeldIt() {
        limitAndBulkhead(RateLimitPolicy.builder(2), BulkheadPolicy.builder(1).maxWait(seconds(9)));
        Permit held = guard.acquire();
        CompletableFuture<Long> waiter = start();
        time.advance(seconds(5));
        held.close();
        time.runDue();

        assertThat(waiter).isCompletedWithValue(5000L);
        assertThat(admitted(2)).isEqualTo(1);
    }

    @Test
    void aTurnThatIsDroppedLateDoesNotShortenTheSpacingOfOthers() {
        limitAndBulkhead(
                RateLimitPolicy.builder(10).burst(1).shared(true),
                BulkheadPolicy.builder(1).maxWait(seconds(9)));
        Guard refund = engine.guard("payments/refund");
        guard.acquire();
        time.advance(millis(100));
        CompletableFuture<Long> waiter = start();
        time.advance(seconds(5));
        refund.call(() -> "ran");

        waiter.cancel(true);
        time.runDue();

        assertThatThrownBy(() -> refund.call(() -> "ran")).isInstanceOf(RateLimitedException.class);
    }

    @Test
    void aCancelledWaiterLeavesItsTurnToTheNext() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        CompletableFuture<Long> cancelled = start();
        CompletableFuture<Long> next = start();

        cancelled.cancel(true);
        time.advance(seconds(1));

        assertThat(next).isCompletedWithValue(1000L);
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void anInterruptedWaiterLeavesNoTimerAndUsesNoTurn() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> succeed(1)).isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(time.pendingTimers()).isZero();
        time.advance(seconds(1));
        assertThat(start()).isCompletedWithValue(1000L);
    }

    @Test
    void aWaiterThatIsForcedOpenMeanwhileUsesNoTurn() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        CompletableFuture<Long> waiter = start();

        override(OverrideAction.FORCE_OPEN);
        time.advance(seconds(1));
        overrides.clear();
        apply();

        assertFailed(waiter, CircuitOpenException.class);
        assertThat(start()).isCompletedWithValue(1000L);
    }

    @Test
    void aWaiterThatGetsNoTimerFailsAndUsesNoTurn() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);

        time.failToSchedule(new OutOfMemoryError("no thread"));
        assertThatThrownBy(() -> succeed(1)).hasMessage("no thread");
        time.failToSchedule(null);

        time.advance(seconds(1));
        assertThat(start()).isCompletedWithValue(1000L);
    }

    @Test
    void eachEndpointHasItsOwnLimitUnlessItIsShared() {
        Guard refund = engine.guard("payments/refund");
        limit(RateLimitPolicy.builder(2));
        succeed(2);
        assertThat(refund.call(() -> "ran")).isEqualTo("ran");

        time.advance(seconds(1));
        limit(RateLimitPolicy.builder(2).shared(true));
        refund.call(() -> "ran");
        assertThat(admitted(2)).isEqualTo(1);
    }

    @Test
    void aLimitThatOnlyObservesCountsAndNeitherDelaysNorRejects() {
        limit(RateLimitPolicy.builder(2).maxWait(seconds(5)).observeOnly(true));

        assertThat(admitted(5)).isEqualTo(5);
        assertThat(guard.statistics().attemptsOverRateLimit()).isEqualTo(3);
        assertThat(time.timersEverScheduled()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 5", "1, 86400, 60", "600, 86400, 600"})
    void a429PausesTheLimitForAMinuteOrItsSpanAtMost(int per, String retryAfter, int paused) {
        limit(RateLimitPolicy.builder(100).per(seconds(per)));

        HttpCalls.judge(guard, 429, retryAfter);
        HttpCalls.judge(guard, 429, "1");

        assertThat(retryAfter()).isEqualTo(seconds(paused));
        time.advance(seconds(paused));
        assertThat(admitted(101)).isEqualTo(100);
    }

    @ParameterizedTest
    @CsvSource({"503, 5", "429,", "429, soon", "429, 0"})
    void noOtherReplyPausesIt(int status, String retryAfter) {
        limit(RateLimitPolicy.builder(1));

        HttpCalls.judge(guard, status, retryAfter);

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void aPauseThatOutlastsAWaitRejectsTheWaiterWhenItsWaitEnds() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(2)));
        succeed(1);
        CompletableFuture<Long> waiter = start();

        HttpCalls.judge(guard, 429, "30");
        time.advance(seconds(2));

        assertFailed(waiter, RateLimitedException.class);
        assertThat(time.pendingTimers()).isZero();
    }

    static Stream<Arguments> aSectionThatCannotHoldIsRefused() {
        return Stream.of(
                Arguments.of(Map.of(), "rateLimit.calls is required"),
                Arguments.of(Map.of("calls", 0), "rateLimit.calls must be"),
                Arguments.of(Map.of("calls", 5, "burst", 6), "rateLimit.burst must be at most calls, 5"),
                Arguments.of(Map.of("calls", 5, "burst", 0), "rateLimit.burst must be"),
                Arguments.of(Map.of("calls", 5, "scope", "zone"), "rateLimit.scope must be"),
                Arguments.of(Map.of("calls", 5, "per", "61m"), "rateLimit.per must be"),
                Arguments.of(Map.of("calls", 5, "per", "0s"), "rateLimit.per must be"),
                Arguments.of(Map.of("calls", 5, "maxWait", "unlimited"), "rateLimit.maxWait must be"));
    }

    @ParameterizedTest
    @MethodSource
    void aSectionThatCannotHoldIsRefused(Map<String, Object> section, String message) {
        assertThatThrownBy(() -> Policy.fromMap(Map.of("name", "p", "endpoint", "e", "rateLimit", section)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message);
    }

    private void limitAndBulkhead(RateLimitPolicy.Builder limit, BulkheadPolicy.Builder bulkhead) {
        push(policy -> policy.rateLimit(limit.build()).bulkhead(bulkhead.build()));
    }

    private void assertWaitsASecond(Callable<Object> call) throws Exception {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        FutureTask<Object> waiter = new FutureTask<>(call);
        time.isolate(waiter);
        // The limiter's and the waiter's.
        time.awaitTimers(2);

        time.advance(seconds(1));

        assertThat(waiter.get()).isEqualTo(time.nanos());
        assertThat(retryAfterWithNoWait()).isEqualTo(seconds(1));
    }

    private Duration retryAfterWithNoWait() {
        limit(RateLimitPolicy.builder(1));
        return retryAfter();
    }
}
