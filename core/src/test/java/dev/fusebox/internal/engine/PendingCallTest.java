package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Backoff;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.BodyWatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls with no timeout, whose first stage is a plain future that completes later. */
@SuppressWarnings("FutureReturnValueIgnored") // Some calls matter only for what they hold or count.
class PendingCallTest extends EngineFixture {
    private final List<CompletableFuture<Response>> stages = new ArrayList<>();
    private final Guard judging = guard.idempotent()
            .onResult(Response.class, response -> response.status == 200 ? Verdict.SUCCESS : Verdict.FAILURE);

    @BeforeEach
    void retries() {
        push(policy -> policy.retry(RetryPolicy.builder().backoff(Backoff.FIXED).build()));
    }

    @Test
    void aBadResultIsClosedAndRetried() {
        CompletableFuture<Response> call = judging.callAsync(this::stage);

        stages.get(0).complete(new Response(503));
        time.advance(millis(100));
        stages.get(1).complete(new Response(200));

        assertThat(stages.get(0).join().closed).isTrue();
        assertThat(call.join()).isSameAs(stages.get(1).join()).matches(response -> !response.closed);
    }

    @Test
    void onceTheCallerHasLeftAFailureIsCountedButNotRetried() {
        judging.callAsync(this::stage).completeExceptionally(new TimeoutException());

        stages.get(0).completeExceptionally(new IOException());
        time.advance(seconds(5));

        assertThat(stages).hasSize(1);
        assertThat(guard.statistics().failures()).isOne();
    }

    @Test
    void theBreakerHearsOnceOfAnAttemptThatWasSlowAsItsCallerLeftAndThenFails() {
        breaker(rules -> rules.windowCalls(2).slowAfter(millis(20)));
        CompletableFuture<Response> call = guard.callAsync(this::stage);
        time.advance(millis(100));
        call.completeExceptionally(new TimeoutException());

        stages.get(0).completeExceptionally(new IOException());

        assertThat(guard.state()).isEqualTo(CircuitState.CLOSED);
        fail(1);
        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
    }

    @Test
    void aBadResultThatALaterInnerCallHasRetriedIsNotRetriedAgain() {
        Guard inner =
                engine.guard("payments/refund").idempotent().onResult(Response.class, response -> Verdict.FAILURE);
        CompletableFuture<Response> call = judging.callAsync(() -> stage().thenCompose(
                        first -> inner.callAsync(() -> CompletableFuture.completedFuture(new Response(503)))));

        stages.get(0).complete(new Response(200));
        time.advance(seconds(5));

        assertThat(stages).hasSize(1);
        assertThat(call.join().status).isEqualTo(503);
    }

    @Test
    void onceTheCallerHasLeftASuccessIsCountedAndClosed() {
        judging.callAsync(this::stage).cancel(true);

        stages.get(0).complete(new Response(200));

        assertThat(stages.get(0).join().closed).isTrue();
        assertThat(guard.statistics().successes()).isOne();
    }

    @Test
    void theResultOfAnAttemptThatItsClientAbandonedIsNoSuccess() {
        AdapterGuard.of(guard)
                .runAsync(
                        attempt -> {
                            attempt.abandon();
                            return stage();
                        },
                        null);

        stages.get(0).complete(new Response(200));

        assertThat(guard.statistics().successes()).isZero();
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void aResponseWhoseBodyBreaksOffCountsAgainstTheBreaker() {
        breaker(rules -> rules.windowCalls(1));
        List<BodyWatch> bodies = new ArrayList<>();
        AdapterGuard.of(guard)
                .runAsync(
                        attempt -> {
                            bodies.add(attempt.watchBody(() -> {}));
                            return stage();
                        },
                        null);
        stages.get(0).complete(new Response(200));

        bodies.get(0).failed(new IOException());

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
    }

    @Test
    void cancellingCancelsAFutureWhoseMakerListens() {
        CompletableFuture<Response> work = stage();
        work.whenComplete((result, thrown) -> {});

        guard.callAsync(() -> work).cancel(true);

        assertThat(work).isCancelled();
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void cancellingLeavesASharedFutureAlone() {
        CompletableFuture<Response> shared = stage();
        CompletableFuture<Response> first = guard.callAsync(() -> shared);

        guard.callAsync(() -> shared).cancel(true);
        shared.complete(new Response(200));

        assertThat(first).isCompletedWithValue(shared.join());
    }

    @Test
    void aCancelledCallWhoseStageIsDroppedGivesItsPlaceBack() {
        CompletableFuture<Object> kept = guard.callAsync(CompletableFuture::new);
        kept.cancel(true);
        assertThat(guard.statistics().running()).isOne();

        System.gc();
        time.advance(seconds(10));

        assertThat(guard.statistics().running()).isZero();
        assertThat(kept).isCancelled();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 503})
    void whenTheCallerCancelsJustAsTheStageCompletesTheResultIsDeliveredOrClosed(int status) throws Exception {
        push(policy -> policy);
        int calls = 2000;
        CyclicBarrier together = new CyclicBarrier(2);
        ExecutorService other = Executors.newSingleThreadExecutor();
        try {
            for (int i = 0; i < calls; i++) {
                CompletableFuture<Response> work = stage();
                CompletableFuture<Response> call = judging.callAsync(() -> work);
                Future<Boolean> cancelled = other.submit(() -> {
                    together.await();
                    return call.cancel(true);
                });
                together.await();
                work.complete(new Response(status));

                assertThat(cancelled.get()).isEqualTo(work.join().closed);
            }
        } finally {
            other.shutdownNow();
        }

        Statistics counted = guard.statistics();
        assertThat(status == 200 ? counted.successes() : counted.failures()).isEqualTo(calls);
        assertThat(counted.running()).isZero();
    }

    private CompletableFuture<Response> stage() {
        stages.add(new CompletableFuture<>());
        return stages.get(stages.size() - 1);
    }
}
