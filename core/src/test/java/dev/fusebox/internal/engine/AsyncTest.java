package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.fusebox.Backoff;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.traffic.Counter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AsyncTest extends EngineFixture {
    private final List<CompletableFuture<Response>> stages = new ArrayList<>();

    @BeforeEach
    void oneSlotWithATimeoutAndRetries() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build())
                .retry(RetryPolicy.builder().backoff(Backoff.FIXED).build()));
    }

    @Test
    void aFailureAndATimeoutAreRetriedAfterTheirWaits() {
        CompletableFuture<Response> call = guard.idempotent().callAsync(this::stage);

        stages.get(0).completeExceptionally(new IOException());
        time.advance(millis(99));
        assertThat(stages).hasSize(1);
        time.advance(millis(1 + 1000 + 100));
        stages.get(2).complete(new Response(200));

        assertThat(stages.get(1)).isCancelled();
        assertThat(call.join().status).isEqualTo(200);
    }

    @Test
    void theFallbackGetsTheStagesOwnExceptionUnwrapped() {
        IOException failure = new IOException();

        CompletableFuture<Object> call = guard.callAsync(
                () -> CompletableFuture.failedFuture(failure).thenApply(value -> value), thrown -> thrown);

        assertThat(call.join()).isSameAs(failure);
    }

    @Test
    void aSupplierThatThrowsOrGivesNullFailsTheFutureAndHoldsNothing() {
        assertThatThrownBy(guard.callAsync(() -> {
                    throw new IllegalStateException();
                })::join)
                .hasCauseInstanceOf(IllegalStateException.class);
        assertThatThrownBy(guard.callAsync(() -> null)::join).hasCauseInstanceOf(NullPointerException.class);

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void cancellingCancelsTheStageAndReturnsThePermitWithNoFallback() {
        CompletableFuture<Response> call = guard.idempotent().callAsync(this::stage, failure -> new Response(0));

        call.cancel(true);
        time.advance(seconds(5));

        assertThat(stages).singleElement().matches(CompletableFuture::isCancelled);
        assertThat(traffic().counts()).containsOnly(entry(Counter.IGNORED, 1L), entry(Counter.ATTEMPTS, 1L));
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void cancellingDuringABackoffStopsTheRetryAndClosesTheLastResult() {
        Response failed = new Response(503);
        CompletableFuture<Response> call = guard.idempotent()
                .onResult(Response.class, response -> Verdict.FAILURE)
                .callAsync(this::stage);
        stages.get(0).complete(failed);

        call.cancel(true);
        time.advance(seconds(5));

        assertThat(stages).hasSize(1);
        assertThat(failed.closed).isTrue();
    }

    @Test
    void workThatOutlivesItsTimeoutKeepsItsSlotAndItsResultIsClosed() {
        CompletableFuture<Response> call = guard.uninterruptible().callAsync(this::stage);

        time.advance(seconds(1));
        assertThatThrownBy(call::join).hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(admitted(1)).isZero();
        stages.get(0).complete(new Response(200));

        assertThat(stages.get(0).join().closed).isTrue();
        assertThat(admitted(1)).isEqualTo(1);
    }

    private CompletableFuture<Response> stage() {
        stages.add(cancellable());
        return stages.get(stages.size() - 1);
    }
}
