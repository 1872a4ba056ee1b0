package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AdapterTest extends EngineFixture {
    private final AdapterGuard adapter = AdapterGuard.of(guard.idempotent());

    @Test
    void eachAttemptKnowsItsNumberAndTheNearerTimeout() throws IOException {
        push(policy -> policy.timeout(TimeoutPolicy.builder()
                        .perAttempt(seconds(2))
                        .total(seconds(3))
                        .build())
                .retry(RetryPolicy.builder()
                        .backoff(Backoff.FIXED)
                        .baseDelay(millis(600))
                        .build()));
        List<String> seen = new ArrayList<>();

        adapter.run(
                attempt -> {
                    seen.add(attempt.number() + " " + attempt.remaining().orElseThrow());
                    return broken();
                },
                failure -> "fallback");

        assertThat(seen).containsExactly("1 PT2S", "2 PT2S", "3 PT1.8S");
    }

    @Test
    void aTimeoutRunsTheActionThatEndsWorkWhichIgnoresInterrupts() {
        push(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        Semaphore socket = new Semaphore(0);

        assertThatThrownBy(() -> adapter.run(
                        attempt -> {
                            attempt.onCancel(socket::release);
                            time.advance(seconds(1));
                            socket.acquireUninterruptibly();
                            return broken();
                        },
                        null))
                .isInstanceOf(CallTimeoutException.class);
    }

    @Test
    void cancellingRunsTheActionAlsoIfItIsGivenLate() throws InterruptedException {
        List<AttemptContext> attempts = new ArrayList<>();
        CountDownLatch stopped = new CountDownLatch(1);
        adapter.runAsync(
                        attempt -> {
                            attempts.add(attempt);
                            return new CompletableFuture<>();
                        },
                        null)
                .cancel(true);

        attempts.get(0).onCancel(stopped::countDown);

        assertThat(stopped.await(30, TimeUnit.SECONDS)).isTrue();
        assertThat(attempts.get(0).remaining()).isEmpty();
    }

    @Test
    void thePolicyIsThatOfTheMomentAndNamesItsSource() {
        assertThat(adapter.policy().breaker()).isEmpty();

        breaker(rules -> rules.windowCalls(7));

        assertThat(adapter.policy().breaker().orElseThrow().windowCalls()).isEqualTo(7);
        assertThat(adapter.policy().retry()).isEmpty();
        assertThat(adapter.policy().toString()).contains("payments v1");
    }
}
