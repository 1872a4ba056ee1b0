package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.AdapterGuard;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldConnectionTest extends EngineFixture {
    private final Guard held = AdapterGuard.of(guard).onHeldConnection();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallPassesAFullBulkheadAndTakesUpAPermitWhileItRuns(boolean shared) {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).shared(shared).build()));

        try (Permit only = guard.acquire()) {
            assertThat(held.call(() -> "ran")).isEqualTo("ran");
        }
        assertThat(held.call(() -> admitted(1))).isZero();
        assertThat(admitted(1)).isOne();
    }

    @Test
    void aCallNeitherNeedsNorTakesATurn() {
        push(policy -> policy.rateLimit(RateLimitPolicy.builder(1).build()));

        held.call(() -> "ran");
        assertThat(admitted(2)).isOne();
        assertThat(held.call(() -> "ran")).isEqualTo("ran");
    }

    @Test
    void anOpenBreakerRejectsIt() {
        breaker(rules -> rules.windowCalls(2));
        fail(2);

        assertThatThrownBy(() -> held.call(() -> "ran")).isInstanceOf(CircuitOpenException.class);
    }

    @Test
    void aTimeoutRunsTheActionAndDoesNotInterrupt() {
        push(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        Semaphore socket = new Semaphore(0);

        boolean interrupted = AdapterGuard.of(held)
                .run(
                        attempt -> {
                            attempt.onCancel(socket::release);
                            time.advance(seconds(1));
                            socket.acquireUninterruptibly();
                            return Thread.currentThread().isInterrupted();
                        },
                        null);

        assertThat(interrupted).isFalse();
        assertThat(guard.statistics().timeouts()).isOne();
    }
}
