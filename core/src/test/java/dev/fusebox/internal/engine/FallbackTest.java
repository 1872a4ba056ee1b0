package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.FailedResultException;
import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.internal.traffic.Counter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FallbackTest extends EngineFixture {

    @BeforeEach
    void oneSlotAndAHairTrigger() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));
    }

    @Test
    void itGetsTheFailureAndThenTheRejection() throws IOException {
        assertThat(guard.<Object, IOException>call(EngineFixture::broken, failure -> failure))
                .isInstanceOf(IOException.class);
        assertThat(guard.<Object, IOException>call(EngineFixture::broken, failure -> failure))
                .isInstanceOfSatisfying(
                        CircuitOpenException.class,
                        rejection -> assertThat(rejection.getStackTrace()).isEmpty());

        assertThat(traffic().count(Counter.FALLBACKS)).isEqualTo(2);
    }

    @Test
    void aFailedResultIsShownToItAndThenClosed() {
        Response failed = new Response(503);

        Response substitute = guard.onResult(Response.class, response -> Verdict.FAILURE)
                .call(() -> failed, failure -> {
                    assertThat(((FailedResultException) failure).result()).isSameAs(failed);
                    assertThat(failed.closed).isFalse();
                    return new Response(200);
                });

        assertThat(List.of(failed.closed, substitute.closed)).containsExactly(true, false);
    }

    @Test
    void aNullResultIsASuccess() {
        assertThat(guard.onResult(Object.class, result -> Verdict.FAILURE)
                        .<String, RuntimeException>call(() -> null, failure -> "fallback"))
                .isNull();
    }

    @Test
    void anErrorPassesItBy() {
        assertThatThrownBy(() -> guard.call(
                        () -> {
                            throw new StackOverflowError();
                        },
                        failure -> "fallback"))
                .isInstanceOf(StackOverflowError.class);

        assertNothingCountedOrHeld();
    }

    @Test
    void anInterruptPassesItByAndLeavesTheFlagSet() {
        assertThatThrownBy(() -> guard.call(
                        () -> {
                            throw new InterruptedException();
                        },
                        failure -> "fallback"))
                .isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertNothingCountedOrHeld();
    }

    @Test
    void anExceptionJudgedASuccessPassesItByAndTheLastJudgeDecides() {
        Guard lenient = guard.onException(Exception.class, e -> Verdict.FAILURE)
                .onException(IOException.class, e -> Verdict.SUCCESS);

        assertThatThrownBy(() -> lenient.call(EngineFixture::broken, failure -> "fallback"))
                .isInstanceOf(IOException.class);

        assertThat(traffic().count(Counter.SUCCESSES)).isEqualTo(1);
        assertNothingCountedOrHeld();
    }

    @Test
    void aJudgeThatThrowsLosesNoPermitAndLeaksNoResult() {
        Response response = new Response(200);

        assertThatThrownBy(() -> guard.onResult(Response.class, judged -> {
                            throw new IllegalStateException("judge");
                        })
                        .call(() -> response))
                .hasMessage("judge");

        assertThat(response.closed).isTrue();
        assertNothingCountedOrHeld();
    }

    private void assertNothingCountedOrHeld() {
        assertThat(transitions).isEmpty();
        assertThat(admitted(1)).isEqualTo(1);
    }
}
