package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.adaptive.LimitState;
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.spi.HttpCalls;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine does around an adaptive limit. How well it finds its level is the subject of the experiments' scenes. */
@SuppressWarnings("FutureReturnValueIgnored") // The counts say how those calls ended.
class AdaptiveBulkheadTest extends EngineFixture {
    private final Queue<CompletableFuture<Integer>> waiting = new ArrayDeque<>();
    private int workers = 10;
    private int busy;
    private long latency = 100;

    @Test
    void itBeginsAtItsMaximumAndFallsOnceAQueueStandsAndSaysWhy() {
        adaptive(bulkhead -> bulkhead);
        offer(guard, 50, 20);
        assertThat(guard.statistics().bulkheadLimit()).hasValue(100);
        assertThat(guard.statistics().rejections()).isZero();

        offer(guard, 200, 2);

        assertThat(guard.statistics().bulkheadLimit().orElseThrow()).isBetween(8, 30);
        assertThat(state().baseline()).isBetween(90e6, 130e6);
        assertThat(state().lastChange()).isNotNull();
    }

    @Test
    void afterTheLimitHasMovedAnotherThreadCanUseTheBulkhead() throws Exception {
        adaptive(bulkhead -> bulkhead);
        offer(guard, 50, 20);
        offer(guard, 200, 2);

        Statistics seen = CompletableFuture.supplyAsync(guard::statistics).get(10, TimeUnit.SECONDS);

        assertThat(seen.bulkheadLimit().orElseThrow()).isLessThan(100);
    }

    @Test
    void anEditKeepsTheLevelWithinTheNewBoundsAndSwitchingOffRestoresTheMaximum() {
        adaptive(bulkhead -> bulkhead);
        offer(guard, 50, 20);
        offer(guard, 200, 5);
        int found = guard.statistics().bulkheadLimit().orElseThrow();

        adaptive(bulkhead -> bulkhead.minConcurrent(2));
        assertThat(guard.statistics().bulkheadLimit()).hasValue(found);
        adaptive(bulkhead -> bulkhead.minConcurrent(50));
        assertThat(guard.statistics().bulkheadLimit()).hasValue(50);
        adaptive(bulkhead -> bulkhead.adaptive(false));
        time.advance(seconds(10));
        assertThat(Stream.generate(guard::acquire).limit(100)).hasSize(100);
        assertThatThrownBy(guard::acquire)
                .isInstanceOf(BulkheadFullException.class)
                .hasMessageStartingWith("The bulkhead of payments/charge is full");
    }

    @Test
    void aSharedLimitGoesByTheCallsOfAllItsEndpoints() {
        adaptive(bulkhead -> bulkhead.shared(true));
        Guard other = engine.guard("payments/refund");
        offer(other, 50, 20);
        offer(other, 200, 5);

        assertThat(guard.statistics().bulkheadLimit().orElseThrow()).isLessThan(30);
    }

    @ParameterizedTest
    @CsvSource({"429, true", "503, false"})
    void quickFailuresCutItOnlyIfTheySayThatThereAreTooManyCalls(int status, boolean cut) {
        adaptive(bulkhead -> bulkhead);
        Guard judged = guard.onResult(Integer.class, reply -> HttpCalls.judge(guard, reply, null));
        offer(judged, 50, 20);

        for (int call = 0; call < 150; call++) {
            judged.callAsync(call % 2 == 0 ? this::serve : () -> CompletableFuture.completedFuture(status));
            time.advance(millis(15));
        }

        assertThat(guard.statistics().bulkheadLimit().orElseThrow() < 10).isEqualTo(cut);
    }

    @Test
    void aLimitThatAHangHasCutIsForgottenOnceTheEndpointHasBeenIdle() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(100)
                        .adaptive(true)
                        .minConcurrent(2)
                        .build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        offer(guard, 50, 20);
        workers = 0;
        offer(guard, 50, 3);
        assertThat(state().limit()).isEqualTo(2);
        assertThat(state().lastChange().overloads()).isPositive();

        time.advance(seconds(120));
        succeed(1);

        assertThat(state().limit()).isEqualTo(100);
    }

    @ParameterizedTest
    @CsvSource({"2, 400", "50, 60"})
    void aHealthyDependencyThatTurnsFasterOrWithLightTrafficSlowerLosesNoCall(int perSecond, long newLatency) {
        adaptive(bulkhead -> bulkhead);
        for (int round = 0; round < 2; round++) {
            offer(guard, perSecond, 60);
            latency = newLatency;
        }

        assertThat(guard.statistics().rejections()).isZero();
        assertThat(state().limit()).isEqualTo(100);
    }

    @Test
    void aMinimumAboveTheMaximumIsRefusedByName() {
        assertThatThrownBy(() -> BulkheadPolicy.builder(5).minConcurrent(6).build())
                .hasMessageContaining("bulkhead.minConcurrent");
    }

    private void adaptive(UnaryOperator<BulkheadPolicy.Builder> more) {
        push(policy -> policy.bulkhead(
                more.apply(BulkheadPolicy.builder(100).adaptive(true)).build()));
    }

    private LimitState state() {
        return ((GuardView) guard).target().adaptiveLimit();
    }

    private void offer(Guard view, int perSecond, int seconds) {
        for (int call = 0; call < perSecond * seconds; call++) {
            view.callAsync(this::serve);
            time.advance(millis(1000 / perSecond));
        }
    }

    private CompletableFuture<Integer> serve() {
        CompletableFuture<Integer> answer = cancellable();
        waiting.add(answer);
        work();
        return answer;
    }

    private void work() {
        for (; busy < workers && !waiting.isEmpty(); busy++) {
            CompletableFuture<Integer> answer = waiting.remove();
            time.schedule(millis(latency).toNanos(), () -> {
                busy--;
                work();
                answer.complete(200);
            });
        }
    }
}
