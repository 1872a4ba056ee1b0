package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Permit;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkheadTest extends EngineFixture {
    private final List<CompletableFuture<String>> running = new ArrayList<>();

    @Test
    void aFullBulkheadRejectsUntilACallEndsAndASecondVerdictFreesNothing() {
        bulkhead(BulkheadPolicy.builder(2));
        List<Permit> held = hold(2);
        assertThatThrownBy(() -> succeed(1)).isInstanceOf(BulkheadFullException.class);

        held.get(0).complete(Verdict.SUCCESS);
        hold(1);
        held.get(0).close();

        assertThat(admitted(1)).isZero();
        assertThat(traffic().peakConcurrency()).isEqualTo(2);
    }

    @Test
    void afterShrinkingNoneStartsUntilFewerThanTheNewLimitRun() {
        bulkhead(BulkheadPolicy.builder(10));
        List<Permit> held = hold(8);

        bulkhead(BulkheadPolicy.builder(2));
        for (Permit permit : held.subList(0, 6)) {
            permit.close();
            assertThat(admitted(1)).isZero();
        }
        held.get(6).close();

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void callsThatStartedWithNoBulkheadCountAgainstANewOne() {
        hold(100);

        bulkhead(BulkheadPolicy.builder(101));

        hold(1);
        assertThat(admitted(1)).isZero();
    }

    @Test
    void waitersGoInOrderAFullQueueRejectsAndARiseLetsThemInAtOnce() {
        bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)).maxQueue(2));
        List<CompletableFuture<String>> calls = List.of(start(), start(), start(), start());
        assertThatThrownBy(calls.get(3)::join).hasCauseInstanceOf(BulkheadFullException.class);

        running.get(0).complete("first");
        time.runDue();
        assertThat(running).hasSize(2);
        bulkhead(BulkheadPolicy.builder(20));
        time.runDue();
        running.get(1).complete("second");
        running.get(2).complete("third");

        assertThat(calls.subList(0, 3)).extracting(CompletableFuture::join).containsExactly("first", "second", "third");
    }

    @Test
    void aWaiterWhoseWaitRunsOutNeverStarts() {
        bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)));
        Permit held = guard.acquire();
        CompletableFuture<String> waiter = start();

        time.advance(seconds(5));
        held.close();
        time.runDue();

        assertThatThrownBy(waiter::join).hasCauseInstanceOf(BulkheadFullException.class);
        assertThat(running).isEmpty();
    }

    @Test
    void aTotalTimeoutInTheQueueIsNoFailureForTheBreaker() {
        push(policy ->
                policy.bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)).build()));
        hold(1);
        push(policy -> policy.bulkhead(
                        BulkheadPolicy.builder(1).maxWait(seconds(5)).build())
                .timeout(TimeoutPolicy.builder().total(seconds(1)).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));
        CompletableFuture<String> waiter = start();

        time.advance(seconds(1));

        assertThatThrownBy(waiter::join).hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aWaiterIsRejectedIfTheBreakerOpenedMeanwhile() {
        push(policy -> policy.bulkhead(
                        BulkheadPolicy.builder(1).maxWait(seconds(5)).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));
        Permit held = guard.acquire();
        CompletableFuture<String> waiter = start();

        held.complete(Verdict.FAILURE);
        time.advance(seconds(30));

        assertThatThrownBy(waiter::join).hasCauseInstanceOf(CircuitOpenException.class);
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void aBlockedCallerGoesOnWhenASlotIsFree() throws InterruptedException {
        bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)));
        Permit held = guard.acquire();
        CompletableFuture<String> waiter = CompletableFuture.supplyAsync(() -> guard.call(() -> "ran"), time::isolate);
        time.awaitTimers(1);

        held.close();

        assertThat(waiter.join()).isEqualTo("ran");
    }

    @Test
    void anInterruptedCallerLeavesTheQueue() {
        bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)));
        Permit held = guard.acquire();

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> succeed(1)).isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        held.close();
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void anAttemptUnderASharedBulkheadCountsAsRunningForItsOwnEndpoint() {
        bulkhead(BulkheadPolicy.builder(5).shared(true));
        engine.guard("payments/refund").acquire();
        List<Permit> held = hold(2);
        assertThat(guard.statistics().running()).isEqualTo(2);

        held.get(0).close();

        assertThat(guard.statistics().running()).isEqualTo(1);
    }

    @Test
    void aSharedBulkheadIsOneLimitForAllItsEndpointsAndSurvivesAnEdit() {
        bulkhead(BulkheadPolicy.builder(2).shared(true));
        Permit refund = engine.guard("payments/refund").acquire();
        hold(1);

        bulkhead(BulkheadPolicy.builder(2).shared(true).maxQueue(9));
        assertThat(admitted(1)).isZero();
        refund.close();

        assertThat(admitted(1)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"false,CLOSED", "true,OPEN"})
    void itsRejectionsCountForTheBreakerOnlyIfAsked(boolean counted, CircuitState expected) {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(1)
                        .countBulkheadRejections(counted)
                        .build()));
        hold(1);

        assertThat(admitted(1)).isZero();

        assertThat(guard.state()).isEqualTo(expected);
    }

    @Test
    void makingItSharedDoesNotLetItsQueueLoose() {
        bulkhead(BulkheadPolicy.builder(2).maxWait(seconds(5)).maxQueue(9));
        List<CompletableFuture<String>> calls =
                IntStream.range(0, 9).mapToObj(i -> start()).toList();

        bulkhead(BulkheadPolicy.builder(2).maxWait(seconds(5)).maxQueue(9).shared(true));
        time.runDue();

        assertThat(running).hasSize(2);
        assertThat(calls).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aTrialThatIsStillQueuedHasNotHung() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1)
                        .maxWait(seconds(5))
                        .shared(true)
                        .build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(1)
                        .probeTimeout(seconds(1))
                        .build()));
        fail(1);
        time.advance(seconds(30));
        Permit other = engine.guard("payments/refund").acquire();
        CompletableFuture<String> trial = start();

        time.advance(seconds(4));
        other.close();
        time.runDue();
        running.get(0).complete("ok");

        assertThat(trial).isCompletedWithValue("ok");
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aWaiterWhoseCallerHasGivenUpNeverStarts() {
        bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)));
        Permit held = guard.acquire();

        start().complete("given up");
        held.close();
        time.runDue();

        assertThat(running).isEmpty();
        assertThat(admitted(1)).isEqualTo(1);
    }

    private void bulkhead(BulkheadPolicy.Builder bulkhead) {
        push(policy -> policy.bulkhead(bulkhead.build()));
    }

    private List<Permit> hold(int count) {
        return IntStream.range(0, count).mapToObj(i -> guard.acquire()).toList();
    }

    private CompletableFuture<String> start() {
        return guard.callAsync(() -> {
            running.add(new CompletableFuture<>());
            return running.get(running.size() - 1);
        });
    }
}
