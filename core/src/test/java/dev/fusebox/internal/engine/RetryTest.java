package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.spi.AdapterGuard;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RetryTest extends EngineFixture {
    private final Guard repeatable = guard.idempotent();
    private final Guard http =
            repeatable.onResult(Response.class, response -> response.status == 200 ? Verdict.SUCCESS : Verdict.FAILURE);
    private int attempts;

    @Test
    void noPolicyRepeatsACallThatCodeHasNotMarked() {
        retry(rules -> rules);

        fail(1);

        assertThat(traffic().count(Counter.ATTEMPTS)).isEqualTo(1);
    }

    @Test
    void aMarkedCallIsRepeatedAfterEachWaitAndGivesItsLastException() {
        retry(rules -> rules.maxAttempts(4).backoff(Backoff.EXPONENTIAL));

        assertThatThrownBy(() -> repeatable.call(() -> failFirst(9)))
                .isInstanceOf(IOException.class)
                .hasMessage("attempt 4");

        assertThat(time.sleeps()).containsExactly(millis(100), millis(200), millis(400));
        Traffic traffic = traffic();
        assertThat(traffic.counts())
                .containsOnly(entry(Counter.FAILURES, 1L), entry(Counter.ATTEMPTS, 4L), entry(Counter.RETRIES, 3L));
        assertThat(traffic.idempotent()).isTrue();
    }

    @Test
    void aCallThatItsAdapterFindsNotRepeatableIsNotReportedAsIdempotent() {
        retry(rules -> rules);

        assertThatThrownBy(() -> AdapterGuard.of(repeatable)
                        .run(
                                attempt -> {
                                    attempt.markNotIdempotent();
                                    return failFirst(9);
                                },
                                null))
                .hasMessage("attempt 1");

        assertThat(traffic().idempotent()).isFalse();
    }

    @Test
    void onceTheBreakerIsOpenNoRetryStartsAndTheCallerGetsItsOwnException() {
        push(policy -> policy.retry(RetryPolicy.builder().maxAttempts(5).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(2)
                        .counts(BreakerPolicy.Counts.ATTEMPTS)
                        .build()));

        assertThatThrownBy(() -> repeatable.call(() -> failFirst(9))).hasMessage("attempt 2");

        assertThat(time.sleeps()).hasSize(1);
    }

    @Test
    void countingCallsARescuedCallIsOneSuccessAndALostOneIsOneFailure() throws IOException {
        push(policy -> policy.retry(RetryPolicy.builder().build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(2)
                        .counts(BreakerPolicy.Counts.CALLS)
                        .build()));

        assertThat(repeatable.call(() -> failFirst(2))).isEqualTo("ok");
        assertThat(guard.state()).isEqualTo(CLOSED);
        assertThatThrownBy(() -> repeatable.call(() -> failFirst(9))).hasMessage("attempt 6");

        assertThat(transitions.get(0).evidence()).isEqualTo(new Evidence(2, 1, 0, 50, OptionalDouble.empty()));
    }

    @Test
    void countingCallsAFailureWhoseRetryCannotStartIsStillCounted() {
        push(policy -> policy.retry(
                        RetryPolicy.builder().budgetPercent(0).budgetMinimum(0).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(1)
                        .counts(BreakerPolicy.Counts.CALLS)
                        .build()));

        assertThatThrownBy(() -> repeatable.call(() -> failFirst(9))).hasMessage("attempt 1");

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void retriesStayWithinTheBudgetWhichComesBackAfterTenSeconds() throws IOException {
        retry(rules -> rules.baseDelay(Duration.ZERO).budgetPercent(20).budgetMinimum(10));
        succeed(50);
        for (int i = 0; i < 50; i++) {
            repeatable.call(EngineFixture::broken, failure -> "fallback");
        }
        assertThat(traffic().count(Counter.RETRIES)).isEqualTo(30);

        time.advance(seconds(10));
        for (int i = 0; i < 10; i++) {
            repeatable.call(EngineFixture::broken, failure -> "fallback");
        }

        assertThat(traffic().count(Counter.RETRIES)).isEqualTo(12);
    }

    @Test
    void thePolicyCanNarrowWhatIsRetried() {
        retry(rules -> rules.retryExceptions("java.io.IOException").ignoreExceptions("java.io.FileNotFoundException"));

        assertThat(attemptsFor(repeatable, new IOException())).isEqualTo(3);
        assertThat(attemptsFor(repeatable, new FileNotFoundException())).isEqualTo(1);
        assertThat(attemptsFor(repeatable, new IllegalStateException())).isEqualTo(1);
    }

    @Test
    void aPermanentFailureOrANestedRejectionIsNotRetried() {
        retry(rules -> rules.retryExceptions("java.lang.Exception"));

        assertThat(attemptsFor(
                        repeatable.onException(IOException.class, e -> Verdict.PERMANENT_FAILURE), new IOException()))
                .isEqualTo(1);
        assertThat(attemptsFor(repeatable, new CircuitOpenException("inner", "open")))
                .isEqualTo(1);
    }

    @Test
    void aDelayThatTheDependencyAsksForIsHonouredUpToTheMaximum() {
        retry(rules -> rules.maxAttempts(2).backoff(Backoff.FIXED).maxDelay(seconds(5)));

        for (Duration asked : List.of(seconds(5), seconds(6), seconds(Long.MAX_VALUE), seconds(-1))) {
            attemptsFor(repeatable.onException(IOException.class, e -> Verdict.retryAfter(asked)), new IOException());
        }

        assertThat(time.sleeps()).containsExactly(seconds(5), millis(100));
    }

    @Test
    void discardedResultsAreClosedAndTheLastReachesTheCallerOpen() {
        retry(rules -> rules);
        List<Response> responses = List.of(new Response(503), new Response(503), new Response(503));

        Response last = http.call(() -> responses.get(attempts++));

        assertThat(last).isSameAs(responses.get(2));
        assertThat(responses).extracting(response -> response.closed).containsExactly(true, true, false);
    }

    @Test
    void whenARetryCannotStartAfterItsWaitTheLastResultIsStillOpen() {
        push(policy -> policy.retry(RetryPolicy.builder().backoff(Backoff.FIXED).build())
                .bulkhead(BulkheadPolicy.builder(1).build()));
        // Taking the only slot also shows that a backoff holds none.
        time.schedule(millis(50).toNanos(), guard::acquire);

        Response last = http.call(() -> new Response(500 + ++attempts));

        assertThat(last.status).isEqualTo(501);
        assertThat(last.closed).isFalse();
    }

    private void retry(UnaryOperator<RetryPolicy.Builder> rules) {
        push(policy -> policy.retry(rules.apply(RetryPolicy.builder()).build()));
    }

    private String failFirst(int failures) throws IOException {
        if (++attempts <= failures) {
            throw new IOException("attempt " + attempts);
        }
        return "ok";
    }

    private int attemptsFor(Guard view, Exception failure) {
        attempts = 0;
        assertThatThrownBy(() -> view.call(() -> {
                    attempts++;
                    throw failure;
                }))
                .isSameAs(failure);
        return attempts;
    }
}
