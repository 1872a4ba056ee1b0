package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that are cancelled, by their caller or by something inside them. */
@SuppressWarnings("FutureReturnValueIgnored") // Most of the work is left hanging.
class CancellationTest extends EngineFixture {
    /** The ways in which a caller gives up on a call that hangs. */
    enum GivingUp {
        CANCELLING_WORK_THAT_STOPS,
        CANCELLING_WORK_THAT_GOES_ON,
        TIMING_OUT_ITS_FUTURE,
        SUPPLYING_ITS_OWN_VALUE,
        OBTRUDING_A_VALUE,
        BEING_INTERRUPTED,
        CLOSING_ITS_PERMIT,
        TELLING_ITS_CLIENT
    }

    @ParameterizedTest
    @EnumSource(names = "BY_HAND", mode = EnumSource.Mode.EXCLUDE)
    void aCancellationFromInsideTheCallIsAFailure(EntryPoint entry) {
        breaker(rules -> rules.windowCalls(1));

        assertThatThrownBy(() -> entry.call(guard, time, CancellationTest::pastItsOwnDeadline))
                .isInstanceOf(CancellationException.class);

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void itGetsTheFallbackAndIsPutToJudges() {
        assertThat(guard.call(CancellationTest::pastItsOwnDeadline, failure -> "cached"))
                .isEqualTo("cached");

        Guard judged = guard.onException(CancellationException.class, thrown -> Verdict.SUCCESS);
        assertThatThrownBy(() -> judged.call(CancellationTest::pastItsOwnDeadline))
                .isInstanceOf(CancellationException.class);
        assertThat(guard.statistics().successes()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void anAttemptThatIsGivenUpAfterSlowAfterIsSlowOnce(GivingUp way) {
        breaker(rules -> rules.windowCalls(2).slowAfter(millis(20)));

        giveUp(way, 100).complete("late");
        assertThat(guard.state()).isEqualTo(CLOSED);
        giveUp(way, 100);

        assertThat(guard.state()).isEqualTo(OPEN);
        assertThat(guard.statistics().slowAttempts()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void oneThatIsGivenUpSoonerCountsAsNothing(GivingUp way) {
        breaker(rules -> rules.windowCalls(1).slowAfter(millis(20)));

        giveUp(way, 20);

        assertThat(guard.state()).isEqualTo(CLOSED);
        assertThat(guard.statistics().failures()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"CANCELLING_WORK_THAT_STOPS", "BEING_INTERRUPTED", "CLOSING_ITS_PERMIT", "TELLING_ITS_CLIENT"})
    void aTrialThatIsGivenUpGivesItsPlaceBack(GivingUp way) {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));
        fail(1);
        time.advance(seconds(1));

        giveUp(way, 0);

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
        assertThat(admitted(1)).isOne();
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 150})
    void aFailureWhoseRetryIsGivenUpStillCounts(int millisUntilCancelled) {
        push(policy -> policy.retry(RetryPolicy.builder().backoff(Backoff.FIXED).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(1)
                        .counts(BreakerPolicy.Counts.CALLS)
                        .build()));
        AtomicInteger attempts = new AtomicInteger();
        CompletableFuture<Object> call = guard.idempotent()
                .callAsync(() -> attempts.incrementAndGet() == 1
                        ? CompletableFuture.failedFuture(new IOException())
                        : cancellable());

        time.advance(millis(millisUntilCancelled));
        call.cancel(true);
        time.runDue();

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    /** Returns the work, which may still end. */
    private CompletableFuture<String> giveUp(GivingUp way, int afterMillis) {
        CompletableFuture<String> work =
                way == GivingUp.CANCELLING_WORK_THAT_STOPS ? cancellable() : new CompletableFuture<>();
        Runnable waiting = () -> time.advance(millis(afterMillis));
        switch (way) {
            case CANCELLING_WORK_THAT_STOPS, CANCELLING_WORK_THAT_GOES_ON -> {
                CompletableFuture<String> call = guard.callAsync(() -> work);
                waiting.run();
                call.cancel(true);
            }
            case TIMING_OUT_ITS_FUTURE, SUPPLYING_ITS_OWN_VALUE, OBTRUDING_A_VALUE -> {
                CompletableFuture<String> call = guard.callAsync(() -> work);
                waiting.run();
                switch (way) {
                    case SUPPLYING_ITS_OWN_VALUE -> call.completeAsync(() -> "own", Runnable::run);
                    case OBTRUDING_A_VALUE -> call.obtrudeValue("own");
                    default -> call.completeExceptionally(new TimeoutException());
                }
            }
            case BEING_INTERRUPTED -> {
                assertThatThrownBy(() -> guard.call(() -> {
                            waiting.run();
                            throw new InterruptedException();
                        }))
                        .isInstanceOf(CancellationException.class);
                assertThat(Thread.interrupted()).isTrue();
            }
            case CLOSING_ITS_PERMIT -> {
                Permit permit = guard.acquire();
                waiting.run();
                permit.close();
            }
            case TELLING_ITS_CLIENT ->
                assertThatThrownBy(() -> AdapterGuard.of(guard)
                                .run(
                                        attempt -> {
                                            waiting.run();
                                            attempt.abandon();
                                            throw new IOException("Canceled");
                                        },
                                        failure -> "no fallback"))
                        .hasMessage("Canceled");
        }
        return work;
    }

    private static String pastItsOwnDeadline() {
        throw new CancellationException("Deadline exceeded");
    }
}
