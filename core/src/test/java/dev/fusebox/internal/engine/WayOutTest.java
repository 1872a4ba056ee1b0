package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever throws, wherever, the only slot and the only trial both come back. */
@ParameterizedClass
@EnumSource(EntryPoint.class)
class WayOutTest extends EngineFixture {
    private final Error fault = new OutOfMemoryError("made up");

    @Parameter
    EntryPoint entry;

    @BeforeEach
    void leaveOneSlotAndOneTrial() {
        push(policy -> policy.bulkhead(
                        BulkheadPolicy.builder(1).maxWait(seconds(1)).build())
                .retry(RetryPolicy.builder().build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(2)
                        .openFor(seconds(5))
                        .build()));
        fail(2);
        time.advance(seconds(5));
    }

    @AfterEach
    void theNextCallRunsAndCloses() {
        time.failToSchedule(null);
        assertThat(guard.statistics()).returns(0, Statistics::running).returns(0, Statistics::queued);
        succeed(1);
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void theWorkThrows() {
        assertThatThrownBy(() -> entry.call(guard, time, this::crash)).isSameAs(fault);
    }

    @Test
    void noTimerCanBeSetForTheAttempt() {
        time.failToSchedule(fault);

        assertThatThrownBy(() -> entry.call(guard, time, () -> "ok")).isSameAs(fault);
    }

    @Test
    void noTimerCanBeSetForTheQueue() {
        succeed(1);
        try (Permit held = guard.acquire()) {
            time.failToSchedule(fault);

            assertThatThrownBy(() -> entry.call(guard, time, () -> "ok")).isSameAs(fault);
        }
    }

    @Test
    void aJudgeThrows() {
        assumeThat(entry).isNotEqualTo(EntryPoint.BY_HAND);
        Guard judged = guard.onResult(String.class, result -> crash()).onException(IOException.class, e -> crash());

        assertThatThrownBy(() -> entry.call(judged, time, () -> "ok")).isSameAs(fault);
        assertThatThrownBy(() -> entry.call(judged, time, EngineFixture::broken))
                .isSameAs(fault);
    }

    @Test
    void closingADiscardedResultThrows() {
        assumeThat(entry).isNotEqualTo(EntryPoint.BY_HAND);
        retryWithNoBreaker();
        Guard retried = guard.idempotent().onResult(AutoCloseable.class, result -> Verdict.FAILURE);

        assertThatThrownBy(() -> entry.call(retried, time, () -> (AutoCloseable) this::crash))
                .isSameAs(fault);
    }

    private void retryWithNoBreaker() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .retry(RetryPolicy.builder().build()));
    }

    private Verdict crash() {
        throw fault;
    }
}
