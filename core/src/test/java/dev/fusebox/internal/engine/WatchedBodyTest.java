package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.BodyWatch;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WatchedBodyTest extends EngineFixture {
    private final CountDownLatch aborted = new CountDownLatch(1);

    @BeforeEach
    void aTimeoutAndABreaker() {
        push(policy -> policy.timeout(
                        TimeoutPolicy.builder().perAttempt(seconds(5)).build())
                .bulkhead(BulkheadPolicy.builder(1).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));
    }

    @Test
    void aBodyThatKeepsComingOutlastsTheTimeoutAndHoldsNoPlace() {
        BodyWatch body = respond();
        assertThat(guard.statistics().running()).isZero();

        for (int i = 0; i < 10; i++) {
            body.waiting();
            time.advance(seconds(4));
            assertThat(body.received()).isTrue();
        }
        body.ended();

        assertThat(guard.statistics()).returns(1L, Statistics::successes).returns(0L, Statistics::timeouts);
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void oneThatStallsIsAbortedAndIsOneFailure() throws InterruptedException {
        BodyWatch body = respond();

        body.waiting();
        time.advance(seconds(5));
        aborted.await();

        assertThat(body.received()).isFalse();
        body.failed(new IOException("Canceled"));
        assertThat(body.timeoutException()).hasMessage("payments/charge timed out after 5s without a byte of its body");
        assertThat(guard.statistics())
                .returns(OPEN, Statistics::state)
                .returns(0L, Statistics::successes)
                .returns(1L, Statistics::failures)
                .returns(1L, Statistics::timeouts);
    }

    @Test
    void oneThatBreaksOffIsAFailure() {
        respond().failed(new IOException());

        assertThat(guard.statistics()).returns(OPEN, Statistics::state).returns(0L, Statistics::successes);
    }

    @Test
    void oneThatNobodyReadsIsASuccess() {
        respond();

        time.advance(seconds(60));

        assertThat(guard.statistics().successes()).isOne();
        assertThat(aborted.getCount()).isOne();
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void aTrialIsDecidedByTheResponse() {
        fail(1);
        time.advance(seconds(30));

        respond();

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    private BodyWatch respond() {
        return AdapterGuard.of(guard).run(attempt -> attempt.watchBody(aborted::countDown), null);
    }
}
