package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.HedgePolicy;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored") // The counts say how those calls ended.
class HedgingTest extends EngineFixture {
    private final List<CompletableFuture<Response>> attempts = new ArrayList<>();

    @BeforeEach
    void saveUpHedges() {
        hedge(policy -> policy);
        for (int call = 0; call < 20; call++) {
            guard.hedged().callAsync(() -> CompletableFuture.completedFuture("ok"));
        }
        traffic();
    }

    @Test
    void theFirstSuccessWinsAndTheLoserIsCancelledAndCountsAsNothing() {
        hedge(policy -> policy.breaker(
                BreakerPolicy.builder().windowCalls(1).minimumCalls(1).build()));
        CompletableFuture<Response> call = start(guard.hedged());
        time.advance(millis(49));
        assertThat(attempts).hasSize(1);
        time.advance(millis(1));

        Response second = new Response(200);
        attempts.get(1).complete(second);

        assertThat(call).isCompletedWithValue(second);
        assertThat(attempts.get(0)).isCancelled();
        assertThat(guard.state()).isEqualTo(CircuitState.CLOSED);
        assertThat(guard.statistics().running()).isZero();
        assertThat(traffic().counts())
                .isEqualTo(Map.of(
                        Counter.SUCCESSES, 1L, Counter.ATTEMPTS, 2L, Counter.HEDGES, 1L, Counter.HEDGE_WINS, 1L));
    }

    @Test
    void aLoserThatCannotBeStoppedKeepsItsPlaceNeverTimesOutAndHasItsResultClosed() {
        hedge(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        start(guard.hedged().uninterruptible());
        time.advance(millis(50));
        attempts.get(1).complete(new Response(200));
        time.advance(seconds(5));
        assertThat(guard.statistics().running()).isOne();

        Response late = new Response(200);
        attempts.get(0).complete(late);

        assertThat(late.closed).isTrue();
        assertThat(guard.statistics().running()).isZero();
        assertThat(traffic().counts())
                .containsEntry(Counter.SUCCESSES, 1L)
                .doesNotContainKeys(Counter.TIMEOUTS, Counter.FAILURES);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFailureWaitsForTheOtherAttemptAndIsClosed(int failing) {
        CompletableFuture<Response> call = start(guard.hedged()
                .onResult(Response.class, reply -> reply.status == 200 ? Verdict.SUCCESS : Verdict.FAILURE));
        time.advance(millis(50));
        Response bad = new Response(503);
        attempts.get(failing).complete(bad);
        assertThat(call).isNotDone();

        attempts.get(1 - failing).complete(new Response(200));

        assertThat(call.join().status).isEqualTo(200);
        assertThat(bad.closed).isTrue();
        assertThat(call.join().closed).isFalse();
    }

    @Test
    void whenBothFailTheBreakerHearsOfOneCallAndTheRetryOfOneAttempt() {
        hedge(policy -> policy.breaker(
                        BreakerPolicy.builder().windowCalls(2).minimumCalls(2).build())
                .retry(RetryPolicy.builder()
                        .maxAttempts(2)
                        .baseDelay(Duration.ZERO)
                        .build()));
        CompletableFuture<Response> call = start(guard.hedged());
        for (int round = 0; round < 2; round++) {
            time.advance(millis(50));
            List.copyOf(attempts).forEach(attempt -> attempt.completeExceptionally(new IOException("down")));
            time.runDue();
        }

        assertThat(attempts).hasSize(4);
        assertThat(call).isCompletedExceptionally();
        assertThat(guard.state()).as("one call is under the minimum").isEqualTo(CircuitState.CLOSED);
        assertThat(traffic().counts())
                .containsEntry(Counter.FAILURES, 1L)
                .containsEntry(Counter.RETRIES, 1L)
                .containsEntry(Counter.HEDGES, 2L);
    }

    @Test
    void cancellingTheCallCancelsBoth() {
        CompletableFuture<Response> call = start(guard.hedged());
        time.advance(millis(50));

        call.cancel(true);

        assertThat(attempts).hasSize(2).allMatch(CompletableFuture::isCancelled);
        assertThat(guard.statistics().running()).isZero();
        assertThat(traffic().count(Counter.IGNORED)).isOne();
    }

    @Test
    void anAttemptThatCommitsDecidesTheCallEvenByFailing() {
        List<AttemptContext> contexts = new ArrayList<>();
        CompletableFuture<Response> call = AdapterGuard.of(guard.hedged())
                .runAsync(
                        context -> {
                            contexts.add(context);
                            return attempt();
                        },
                        null);
        time.advance(millis(50));

        assertThat(contexts.get(0).commit()).isTrue();
        assertThat(contexts.get(1).commit()).isFalse();
        attempts.get(0).completeExceptionally(new IOException("broken off"));

        assertThat(attempts.get(1)).isCancelled();
        assertThat(call).isCompletedExceptionally();
    }

    @Test
    void onlyACallThatCodeHasAllowedIsHedged() {
        assertNoHedge(guard);
        assertNoHedge(guard.idempotent());
        assertNoHedge(AdapterGuard.of(guard.hedged()).withoutWaiting());
    }

    @Test
    void aHedgeNeverWaitsForAPlaceATurnOrTheRetryBudgetAndIsNoRejection() {
        hedge(policy ->
                policy.bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(9)).build()));
        assertNoHedge(guard.hedged());
        hedge(policy -> policy.rateLimit(
                RateLimitPolicy.builder(1).per(seconds(5)).maxWait(seconds(9)).build()));
        assertNoHedge(guard.hedged());
        hedge(policy -> policy.retry(
                RetryPolicy.builder().budgetPercent(0).budgetMinimum(0).build()));
        assertNoHedge(guard.hedged());

        assertThat(guard.statistics().rejections()).isZero();
    }

    @Test
    void aBanOnRetriesStopsHedges() {
        override(OverrideAction.NO_RETRIES);

        assertNoHedge(guard.hedged());
    }

    @Test
    void aTrialGetsNoHedge() {
        hedge(policy -> policy.breaker(BreakerPolicy.builder()
                .windowCalls(1)
                .minimumCalls(1)
                .openFor(seconds(1))
                .probes(5)
                .build()));
        fail(1);
        time.advance(seconds(2));

        assertNoHedge(guard.hedged());
    }

    @Test
    void aMeasuredDelayRemovesASlowTailAndASlowDependencyGetsNoMoreThanTheShare() {
        push(policy -> policy.hedge(HedgePolicy.builder().build()));
        Random random = new Random(1);
        LongSupplier tail = () -> random.nextInt(100) == 0 ? 1000 : 8 + random.nextInt(5);
        latencies(1000, tail);
        traffic();

        assertThat(latencies(10_000, tail).filter(millis -> millis > 50).count())
                .isLessThan(10);
        assertThat(traffic().count(Counter.HEDGES)).isBetween(80L, 200L);
        latencies(1000, () -> 500);
        assertThat(traffic().count(Counter.HEDGES))
                .as("its share, and the ten that were saved")
                .isLessThanOrEqualTo(20 + 10);
    }

    @Test
    void aBlockingCallRunsElsewhereAndItsLoserIsInterrupted() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        CountDownLatch interrupted = new CountDownLatch(1);
        CompletableFuture<String> call =
                CompletableFuture.supplyAsync(() -> guard.hedged().call(() -> {
                    if (running.getCount() == 0) {
                        return "second";
                    }
                    running.countDown();
                    try {
                        new CountDownLatch(1).await();
                    } finally {
                        interrupted.countDown();
                    }
                    return "first";
                }));
        running.await();

        time.advance(millis(50));

        assertThat(call.get()).isEqualTo("second");
        interrupted.await();
    }

    @Test
    void anAdaptersCallLeavesItsThreadOnlyUnderAHedge() {
        Thread caller = Thread.currentThread();
        AdapterGuard adapter = AdapterGuard.of(guard.hedged());
        assertThat(adapter.<Thread, RuntimeException>run(attempt -> Thread.currentThread(), null))
                .isNotSameAs(caller);

        push(policy -> policy);

        assertThat(adapter.<Thread, RuntimeException>run(attempt -> Thread.currentThread(), null))
                .isSameAs(caller);
    }

    @Test
    void aShareAboveHalfIsRefusedByName() {
        assertThatThrownBy(() -> HedgePolicy.builder().extraLoadPercent(51).build())
                .hasMessageContaining("hedge.extraLoadPercent");
    }

    private void hedge(UnaryOperator<Policy.Builder> more) {
        push(policy -> more.apply(policy.hedge(
                HedgePolicy.builder().extraLoadPercent(50).after(millis(50)).build())));
    }

    private CompletableFuture<Response> start(Guard view) {
        return view.callAsync(this::attempt);
    }

    private CompletableFuture<Response> attempt() {
        CompletableFuture<Response> attempt = cancellable();
        attempts.add(attempt);
        return attempt;
    }

    private void assertNoHedge(Guard view) {
        attempts.clear();
        CompletableFuture<Response> call = start(view);
        time.advance(seconds(1));
        attempts.get(0).complete(new Response(200));
        time.advance(seconds(10));

        assertThat(attempts).hasSize(1);
        assertThat(call).isCompleted();
    }

    private LongStream latencies(int calls, LongSupplier ofAttempt) {
        LongStream.Builder millis = LongStream.builder();
        for (int call = 0; call < calls; call++) {
            long started = time.nanos();
            guard.hedged()
                    .callAsync(() -> {
                        CompletableFuture<String> answer = cancellable();
                        time.schedule(millis(ofAttempt.getAsLong()).toNanos(), () -> answer.complete("ok"));
                        return answer;
                    })
                    .thenRun(() -> millis.add((time.nanos() - started) / 1_000_000));
            time.advance(millis(5));
        }
        time.advance(seconds(2));
        return millis.build();
    }
}
