package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.TimeoutPolicy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IsolationTest extends EngineFixture {
    private final Guard isolated = guard.isolated();

    @Test
    void theCallRunsOnAnotherThreadAndItsOwnExceptionComesBackUnwrapped() {
        CompletionException own = new CompletionException(new IOException());

        assertThat(isolated.call(Thread::currentThread)).isNotSameAs(Thread.currentThread());
        assertThatThrownBy(() -> isolated.call(EngineFixture::broken)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> isolated.call(() -> {
                    throw own;
                }))
                .isSameAs(own);
        assertThatThrownBy(isolated.callAsync(() -> CompletableFuture.failedFuture(new IOException()))::join)
                .cause()
                .isInstanceOf(IOException.class);
    }

    @Test
    void aTimeoutFreesTheCallerWhileWorkThatIgnoresInterruptsKeepsItsSlot() throws InterruptedException {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        Semaphore socket = new Semaphore(0);
        CompletableFuture<Object> caller = CompletableFuture.supplyAsync(
                () -> isolated.call(
                        () -> {
                            worker.complete(Thread.currentThread());
                            socket.acquireUninterruptibly();
                            return "late";
                        },
                        failure -> failure),
                time::isolate);
        worker.join();

        time.advance(seconds(1));

        assertThat(caller.join()).isInstanceOf(CallTimeoutException.class);
        assertThat(admitted(1)).isZero();
        socket.release();
        worker.join().join();
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void withNoBulkheadSixtyFourRunAtOnce() {
        CompletableFuture<String> work = new CompletableFuture<>();

        List<CompletableFuture<String>> calls = IntStream.range(0, 65)
                .mapToObj(i -> isolated.callAsync(() -> work, failure -> "rejected"))
                .toList();
        work.complete("ran");

        assertThat(calls)
                .extracting(CompletableFuture::join)
                .containsOnlyOnce("rejected")
                .endsWith("rejected");
    }

    @Test
    void anInterruptedCallerLeavesAtOnceAndItsPlaceInTheQueueComesBack() {
        push(policy ->
                policy.bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(5)).build()));
        Permit held = guard.acquire();

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> isolated.call(() -> "never")).isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        held.close();
        time.runDue();
        assertThat(time.pendingTimers()).isZero();
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void workThatOutlivesItsInterruptedCallerIsCountedOnce() throws InterruptedException {
        Semaphore mayEnd = new Semaphore(0);
        CountDownLatch discarded = new CountDownLatch(1);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> guard.isolated().uninterruptible().call(() -> {
                    mayEnd.acquire();
                    return (AutoCloseable) discarded::countDown;
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();

        mayEnd.release();
        discarded.await();

        assertThat(List.of(guard.statistics().successes(), guard.statistics().ignored()))
                .containsExactly(1L, 0L);
    }
}
