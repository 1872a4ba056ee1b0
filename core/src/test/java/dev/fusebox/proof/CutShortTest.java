package dev.fusebox.proof;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.time.FakeEnvironment;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Waits in the queue and before a retry that end early, or never begin. */
class CutShortTest {
    private static final BulkheadPolicy ONE_AT_A_TIME =
            BulkheadPolicy.builder(1).maxWait(Duration.ofHours(1)).build();

    private final RealCircuit circuit = new RealCircuit();
    private final Guard guard = circuit.guard;
    private final FakeEnvironment time = circuit.environment.time;

    @Test
    void aQueuedCallThatGetsItsSlotLeavesNoTimer() {
        circuit.push(policy().bulkhead(ONE_AT_A_TIME));
        Permit running = guard.acquire();
        CompletableFuture<String> queued = callAsync();

        running.close();
        time.runDue();

        assertThat(queued).isCompletedWithValue("ok");
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void aQueuedCallThatIsCancelledLeavesItsPlaceAndNoTimer() {
        circuit.push(policy().bulkhead(ONE_AT_A_TIME));
        circuit.acquire();

        callAsync().cancel(true);
        time.runDue();

        assertThat(time.pendingTimers()).isZero();
        assertThat(callAsync()).as("the next call, which waits").isNotDone();
    }

    @Test
    @Timeout(60)
    void aQueuedCallerThatIsInterruptedLeavesItsPlace() throws InterruptedException {
        circuit.push(policy().bulkhead(ONE_AT_A_TIME));
        circuit.acquire();
        Thread caller = new Thread(new FutureTask<>(() -> guard.call(() -> "ok")));
        caller.start();
        time.awaitTimers(1);

        caller.interrupt();
        caller.join();

        assertThat(callAsync()).as("the next call, which waits").isNotDone();
    }

    @Test
    void aQueuedCallThatMeetsAForceOpenGivesItsSlotBack() {
        circuit.push(policy().bulkhead(ONE_AT_A_TIME));
        Permit running = guard.acquire();
        CompletableFuture<String> queued = callAsync();
        circuit.start(new Force(OverrideAction.FORCE_OPEN, 100, true, Policy.UNLIMITED));

        running.close();
        time.runDue();
        circuit.release(0);

        assertThatThrownBy(() -> queued.getNow("waiting")).hasCauseInstanceOf(CircuitOpenException.class);
        assertThat(callAsync()).isCompletedWithValue("ok");
    }

    @Test
    void aQueuedTrialThatIsCancelledLetsAnotherCallBeTheTrial() {
        circuit.push(
                policy().bulkhead(ONE_AT_A_TIME).breaker(BreakerPolicy.builder().build()));
        Permit running = guard.acquire();
        circuit.start(new Force(OverrideAction.FORCE_OPEN, 100, true, Policy.UNLIMITED));
        circuit.release(0);

        callAsync().cancel(true);
        time.runDue();
        running.close();

        assertThat(circuit.call(null)).isTrue();
        assertThat(guard.state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aBackoffThatWouldUseUpExactlyTheTotalTimeoutIsNotBegun() {
        circuit.push(policy().retry(retry(3))
                .timeout(TimeoutPolicy.builder().total(ofSeconds(1)).build()));

        assertThatThrownBy(() -> guard.idempotent().call(() -> {
                    throw new IOException();
                }))
                .isInstanceOf(IOException.class);

        assertThat(time.sleeps()).isEmpty();
    }

    @Test
    void anEditThatMakesTheRunningAttemptTheLastAllowsNoOther() {
        circuit.push(policy().retry(retry(5)));

        assertThatThrownBy(() -> guard.idempotent().call(() -> {
                    if (!time.sleeps().isEmpty()) {
                        circuit.push(policy().retry(retry(2)));
                    }
                    throw new IOException();
                }))
                .isInstanceOf(IOException.class);

        assertThat(time.sleeps()).hasSize(1);
    }

    private CompletableFuture<String> callAsync() {
        return guard.callAsync(() -> CompletableFuture.completedFuture("ok"));
    }

    private static Policy.Builder policy() {
        return Policy.builder("payments", "payments/*");
    }

    private static RetryPolicy retry(int maxAttempts) {
        return RetryPolicy.builder()
                .maxAttempts(maxAttempts)
                .backoff(Backoff.FIXED)
                .baseDelay(ofSeconds(1))
                .build();
    }
}
