package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.method.MethodFuture;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One guarded call inside another. */
@SuppressWarnings("FutureReturnValueIgnored") // Some calls matter only for what they hold or count.
class NestingTest extends EngineFixture {
    private final Guard outer = guard.idempotent();
    private final Guard inner = engine.guard("payments/http").idempotent();
    private final AtomicInteger attempts = new AtomicInteger();

    @BeforeEach
    void threeAttemptsEach() {
        push(policy -> policy.retry(RetryPolicy.builder()
                .backoff(Backoff.FIXED)
                .baseDelay(millis(0))
                .build()));
    }

    static Stream<Object[]> pairs() {
        List<EntryPoint> retrying =
                List.of(EntryPoint.BLOCKING, EntryPoint.ASYNC, EntryPoint.ASYNC_PENDING, EntryPoint.ADAPTER);
        return retrying.stream().flatMap(outside -> retrying.stream().map(inside -> new Object[] {outside, inside}));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void whatTheInnerGuardHasRetriedIsNotRetriedAgain(EntryPoint outside, EntryPoint inside) {
        assertThatThrownBy(() -> outside.call(outer, time, () -> inside.call(inner, time, this::attempt)))
                .isInstanceOf(IOException.class);

        assertThat(attempts).hasValue(3);
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void norIsABadResultThatBecameAnExceptionOnItsWayOut(EntryPoint outside, EntryPoint inside) {
        Guard client = inner.onResult(Integer.class, status -> Verdict.FAILURE);

        assertThatThrownBy(() -> outside.call(outer, time, () -> {
                    throw new IOException("Got " + inside.call(client, time, attempts::incrementAndGet));
                }))
                .hasMessage("Got 3");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theOuterGuardRetriesWhatTheInnerCouldNot(EntryPoint outside, EntryPoint inside) {
        Guard once = engine.guard("payments/http");

        assertThatThrownBy(() -> outside.call(outer, time, () -> inside.call(once, time, this::attempt)))
                .isInstanceOf(IOException.class);

        assertThat(attempts).hasValue(3);
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aCallThatMerelyCameBeforeTakesNoRetryAway(EntryPoint second, EntryPoint first) {
        assertThatThrownBy(() -> first.call(inner, time, this::attempt)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> second.call(outer, time, this::attempt)).isInstanceOf(IOException.class);

        assertThat(attempts).hasValue(6);
    }

    @Test
    void norDoesAnInnerCallThatItsFallbackServed() throws IOException {
        outer.call(
                () -> {
                    inner.call(EngineFixture::broken, failure -> "cached");
                    return attempt();
                },
                failure -> "gave up");

        assertThat(attempts).hasValue(3);
    }

    @Test
    void aFallbackThatThrowsHasServedNothing() {
        Function<Exception, String> translate = failure -> {
            throw new IllegalStateException("No payments today");
        };

        assertThatThrownBy(() -> outer.call(() -> inner.call(this::attempt, translate)))
                .hasMessage("No payments today");
        assertThat(attempts.getAndSet(0)).isEqualTo(3);

        CompletableFuture<String> call = outer.callAsync(() -> inner.callAsync(this::failedStage, translate));
        time.runDue();
        assertThat(call).isCompletedExceptionally();
        assertThat(attempts).hasValue(3);
    }

    @ParameterizedTest
    @EnumSource(names = "BY_HAND", mode = EnumSource.Mode.EXCLUDE)
    void anExceptionThatWasRetriedOnAnotherThreadIsNotRetriedAgain(EntryPoint outside) {
        assertThatThrownBy(() -> outside.call(
                        outer,
                        time,
                        () -> CompletableFuture.supplyAsync(
                                        () -> inner.call(() -> failedStage().join()))
                                .get()))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(IOException.class);

        assertThat(attempts).hasValue(3);
    }

    @Test
    void aCallThatFailsOnAnotherThreadMeanwhileTakesNoRetryAway() throws IOException {
        outer.call(
                () -> {
                    CompletableFuture.supplyAsync(
                                    () -> inner.call(() -> CompletableFuture.failedFuture(new IOException())
                                            .join()))
                            .exceptionally(failure -> "unrelated")
                            .join();
                    return attempt();
                },
                failure -> "gave up");

        assertThat(attempts).hasValue(3);
    }

    @Test
    void anInnerCallThatStartsInALaterStageIsSeenToo() {
        CompletableFuture<String> token = new CompletableFuture<>();
        CompletableFuture<Object> call = outer.callAsync(() -> token.thenCompose(given -> inner.callAsync(() -> {
            attempts.incrementAndGet();
            return CompletableFuture.failedFuture(new IOException());
        })));

        token.complete("token");
        time.runDue();

        assertThat(call).isCompletedExceptionally();
        assertThat(attempts).hasValue(3);
    }

    @Test
    void soIsOneOnAnIsolatedThread() throws IOException {
        outer.isolated().call(() -> inner.call(this::attempt), failure -> "gave up");

        assertThat(attempts).hasValue(3);
    }

    @Test
    void aGuardsOwnRejectionIsNoFailureThoughItGetsTheFallback() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));

        Object outcome = guard.<Object, RuntimeException>call(() -> guard.call(() -> "ok"), Object::getClass);

        assertThat(outcome).isEqualTo(BulkheadFullException.class);
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aTrialIsSharedWithWhatAnAdapterEncloses() {
        halfOpen();
        AtomicReference<AttemptContext> trial = new AtomicReference<>();
        AdapterGuard.of(guard)
                .runAsync(
                        attempt -> {
                            trial.set(attempt);
                            return new CompletableFuture<>();
                        },
                        null);

        assertThat(admitted(1)).isZero();
        assertThat(trial.get().callInside(() -> admitted(1))).isOne();
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aBreakerWhoseTrialsAreRefusedOnAnotherThreadStillCloses() {
        halfOpen();

        guard.call(
                () -> CompletableFuture.supplyAsync(() -> guard.call(() -> "ok"))
                        .join(),
                failure -> "refused");

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void anInnerCallThatIsIgnoredLeavesTheTrialToTheOuter() {
        halfOpen();
        Guard lookup = guard.onResult(String.class, found -> Verdict.IGNORED);

        guard.call(() -> lookup.call(() -> "not found"));

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void theOuterCallKeepsItsPlaceUntilTheWorkOfTheInnerEnds() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        CompletableFuture<String> work = new CompletableFuture<>();

        outer.callAsync(() -> inner.callAsync(() -> work)).cancel(true);
        time.runDue();
        assertThat(admitted(1)).isZero();

        work.complete("late");
        assertThat(admitted(1)).isOne();
    }

    @Test
    void cancellingTheOuterCallStillStopsWorkThatCanBeStopped() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        CompletableFuture<String> work = cancellable();

        outer.callAsync(() -> inner.callAsync(() -> work)).cancel(true);

        assertThat(work).isCancelled();
        assertThat(admitted(1)).isOne();
    }

    @Test
    void theOuterCallKeepsItsPlaceAroundAGuardedMethodToo() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        CompletableFuture<String> work = new CompletableFuture<>();

        outer.callAsync(() -> MethodFuture.of(inner.callAsync(() -> work))).cancel(true);
        time.runDue();
        assertThat(admitted(1)).isZero();

        work.complete("late");
        assertThat(admitted(1)).isOne();
    }

    private CompletableFuture<String> failedStage() {
        attempts.incrementAndGet();
        return CompletableFuture.failedFuture(new IOException());
    }

    private void halfOpen() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));
        fail(1);
        time.advance(seconds(1));
    }

    private String attempt() throws IOException {
        attempts.incrementAndGet();
        return broken();
    }
}
