package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guard;
import dev.fusebox.TimeoutPolicy;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which stages a timeout cancels, and when their place is free again. */
@SuppressWarnings("FutureReturnValueIgnored") // Some calls matter only for what they hold or count.
class CompletionStagesTest extends EngineFixture {
    @BeforeEach
    void twoPlacesAndATimeout() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(2).build())
                .timeout(TimeoutPolicy.builder().perAttempt(millis(50)).build()));
    }

    @Test
    void aCancellableFutureThatCallsShareIsCancelledOnlyByTheLastToLeave() {
        Guard token = engine.guard("tokens/refresh");
        CompletableFuture<String> shared = cancellable();
        CompletableFuture<String> first = token.callAsync(() -> shared);
        CompletableFuture<String> second = token.callAsync(() -> shared);

        first.cancel(true);
        assertThat(second).isNotDone();

        second.cancel(true);
        assertThat(shared).isCancelled();
    }

    @Test
    void workOnAnExecutorKeepsItsPlaceAfterItsCallerIsFreed() {
        List<Runnable> started = new ArrayList<>();
        List<Object> outcomes = new ArrayList<>();

        for (int i = 0; i < 10; i++) {
            CompletableFuture<Object> call =
                    guard.callAsync(() -> CompletableFuture.supplyAsync(() -> "ok", started::add), Object::getClass);
            time.advance(millis(50));
            outcomes.add(call.getNow("still waiting"));
        }

        assertThat(started).hasSize(2);
        assertThat(outcomes.subList(0, 2)).containsOnly(CallTimeoutException.class);
        assertThat(outcomes.subList(2, 10)).containsOnly(BulkheadFullException.class);
        started.forEach(Runnable::run);
        assertThat(guard.statistics().running()).isZero();
        time.advance(seconds(1));
        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void soDoesWorkWhoseCallerCancels() {
        CompletableFuture<String> work = new CompletableFuture<>();

        guard.callAsync(() -> work).cancel(true);

        assertThat(guard.statistics().running()).isOne();
        work.complete("ok");
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void soDoesTheStageOfAnIsolatedSupplier() throws InterruptedException {
        CompletableFuture<String> work = new CompletableFuture<>();
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        CompletableFuture<Object> call = guard.isolated()
                .callAsync(
                        () -> {
                            worker.complete(Thread.currentThread());
                            return work.thenApply(value -> value);
                        },
                        Object::getClass);
        worker.join();

        time.advance(millis(50));
        worker.join().join();

        assertThat(call).isCompletedWithValue(CallTimeoutException.class);
        assertThat(guard.statistics().running()).isOne();
        work.complete("ok");
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void aFutureWhoseMakerListensForCancellationIsCancelled() {
        List<String> heard = new ArrayList<>();
        CompletableFuture<String> work = new CompletableFuture<>();
        work.whenComplete((result, thrown) -> heard.add(work.isCancelled() ? "cancelled" : "done"));

        guard.callAsync(() -> work);
        time.advance(millis(50));

        assertThat(heard).containsExactly("cancelled");
        assertThat(guard.statistics().running()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFutureThatCallsShareIsLeftAlone(boolean makerListens) {
        CompletableFuture<String> shared = new CompletableFuture<>();
        if (makerListens) {
            shared.thenRun(() -> {});
        }

        guard.callAsync(() -> shared);
        guard.callAsync(() -> shared);
        time.advance(millis(50));

        assertThat(shared).isNotDone();
    }

    @Test
    void aFutureIsLeftAloneThoughTwoCallsStartToShareItInTheSameInstant() {
        CompletableFuture<String> shared = new CompletableFuture<>() {
            private boolean joined;

            @Override
            public CompletableFuture<String> whenComplete(BiConsumer<? super String, ? super Throwable> listener) {
                if (!joined) {
                    joined = true;
                    engine.guard("ledger/write").callAsync(() -> this);
                }
                return super.whenComplete(listener);
            }
        };
        shared.thenRun(() -> {});

        guard.callAsync(() -> shared);
        time.advance(millis(50));

        assertThat(shared).isNotDone();
    }

    @Test
    void theCallOfAnInnerGuardIsCancelled() {
        CompletableFuture<String> work = cancellable();

        guard.callAsync(() -> engine.guard("ledger/write").callAsync(() -> work));
        time.advance(millis(50));

        assertThat(work).isCancelled();
    }

    @Test
    @SuppressWarnings("unchecked") // The proxy is a view of a future of strings.
    void workKeepsItsPlaceThoughTheViewOfItsStageIsGarbage() {
        CompletableFuture<String> work = new CompletableFuture<>();
        guard.callAsync(() -> (CompletionStage<String>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {CompletionStage.class},
                (view, method, arguments) -> method.invoke(work, arguments)));
        time.advance(millis(50));

        System.gc();
        time.advance(seconds(10));

        assertThat(guard.statistics().running()).isOne();
        work.complete("ok");
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void aStageThatIsDroppedUnfinishedGivesItsPlaceBack() {
        guard.callAsync(CompletableFuture::new);
        time.advance(millis(50));
        assertThat(guard.statistics().running()).isOne();

        System.gc();
        time.advance(seconds(10));

        assertThat(guard.statistics().running()).isZero();
    }
}
