package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Call;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.SystemEnvironment;
import dev.fusebox.internal.traffic.Counter;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The engine on the real clock, where only what holds under every schedule is asserted. */
@Timeout(120)
@SuppressWarnings("FutureReturnValueIgnored") // Some calls matter only for what they hold or count.
class RealThreadsTest {
    private final SystemEnvironment environment = new SystemEnvironment(new DaemonThreads());
    private final Engine engine = new Engine("checkout", "checkout-1", environment, EndpointObserver.NONE);
    private final Guard guard = engine.guard("payments/charge");
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger peak = new AtomicInteger();

    @AfterEach
    void stop() {
        threads.shutdownNow();
        environment.rest();
        engine.rest();
    }

    @Test
    void fallbacksThatBlockHoldUpNoOtherTimeout() throws Exception {
        push(policy -> policy.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofMillis(1)).build()));
        int blocking = Runtime.getRuntime().availableProcessors() + 20;
        CyclicBarrier allInTheirFallbacks = new CyclicBarrier(blocking + 1);
        CompletableFuture<Object> release = new CompletableFuture<>();
        for (int i = 0; i < blocking; i++) {
            threads.execute(() -> guard.callAsync(EngineFixture::cancellable, timeout -> {
                try {
                    allInTheirFallbacks.await();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                return release.join();
            }));
        }
        allInTheirFallbacks.await();

        Object other = engine.guard("payments/refund")
                .<Object>callAsync(EngineFixture::cancellable, Object::getClass)
                .get();

        release.complete("done");
        assertThat(other).isEqualTo(CallTimeoutException.class);
    }

    @Test
    void asManyCallersAsSlotsAreNeverRejectedAndEveryCallIsCounted() throws Exception {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(4).build())
                .breaker(BreakerPolicy.builder().build()));
        Endpoint endpoint = engine.endpoints().iterator().next();
        List<Future<?>> callers = start(4, 100_000, () -> guard.call(() -> "ok"));

        long counted = 0;
        while (!callers.stream().allMatch(Future::isDone)) {
            counted += endpoint.drainTraffic().count(Counter.SUCCESSES);
        }
        awaitAll(callers);

        assertThat(counted + endpoint.drainTraffic().count(Counter.SUCCESSES)).isEqualTo(400_000);
    }

    @Test
    void aQueueThatIsResizedAllTheTimeLetsEveryoneThroughWithinTheLimit() throws Exception {
        IntConsumer resize = limit -> push(policy -> policy.bulkhead(BulkheadPolicy.builder(limit)
                .maxWait(Duration.ofHours(1))
                .maxQueue(8)
                .build()));
        resize.accept(1);
        Call<Integer, RuntimeException> measured = () -> {
            running.incrementAndGet();
            LockSupport.parkNanos(1);
            return peak.accumulateAndGet(running.getAndDecrement(), Math::max);
        };
        List<Future<?>> callers = start(8, 5000, () -> guard.call(measured));

        for (int edit = 0; !callers.stream().allMatch(Future::isDone); edit++) {
            resize.accept(1 + edit % 3);
            LockSupport.parkNanos(1_000_000);
        }
        awaitAll(callers);

        assertThat(peak.get())
                .as("above the first limit, and within the largest")
                .isBetween(2, 3);
        assertThat(guard.statistics().successes()).isEqualTo(40_000);

        resize.accept(3);
        resize.accept(1);
        peak.set(0);
        awaitAll(start(8, 200, () -> guard.call(measured)));
        assertThat(peak.get()).as("once the limit has come down").isEqualTo(1);
    }

    @Test
    void aTimeoutThatRacesTheEndOfItsCallNeverLeaksItsInterrupt() throws Exception {
        push(policy -> policy.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofMillis(1)).build()));

        awaitAll(start(2, 500, () -> {
            long until = System.nanoTime() + 1_050_000;
            guard.call(() -> {
                while (System.nanoTime() < until) {
                    Thread.onSpinWait();
                }
                return "ok";
            });
            assertThat(Thread.interrupted()).isFalse();
        }));
    }

    @Test
    void aCancellationThatRacesCompletionReturnsThePermitOnce() throws Exception {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        CyclicBarrier together = new CyclicBarrier(2);
        int rounds = 5000;

        for (int round = 0; round < rounds; round++) {
            CompletableFuture<String> stage = new CompletableFuture<>();
            CompletableFuture<String> call = guard.callAsync(() -> stage);
            Future<?> completing = threads.submit(() -> together.await() >= 0 && stage.complete("ok"));
            together.await();
            call.cancel(true);
            completing.get();
        }

        Statistics counted = guard.statistics();
        assertThat(counted.successes() + counted.ignored()).isEqualTo(rounds);
        try (Permit only = guard.acquire()) {
            assertThatThrownBy(guard::acquire).isInstanceOf(BulkheadFullException.class);
        }
    }

    @Test
    void aRealTimeoutEndsABlockedCall() {
        push(policy -> policy.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofMillis(20)).build()));

        assertThatThrownBy(() -> guard.call(new LinkedBlockingQueue<String>()::take))
                .isInstanceOf(CallTimeoutException.class);
    }

    @Test
    void aSuccessThroughEverySectionAllocatesNothing() {
        push(policy -> policy.timeout(
                        TimeoutPolicy.builder().perAttempt(Duration.ofHours(1)).build())
                .breaker(BreakerPolicy.builder().windowCalls(100).build())
                .retry(RetryPolicy.builder().build())
                .bulkhead(BulkheadPolicy.builder(25).build()));
        Guard repeatable = guard.idempotent();
        Call<String, RuntimeException> trivial = () -> "ok";
        ThreadMXBean jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        repeatable.call(trivial);
        int calls = 100_000;

        long before = jvm.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
            repeatable.call(trivial);
        }

        // The smallest object takes 16 bytes, so this leaves room only for what the JVM does once.
        assertThat((double) (jvm.getCurrentThreadAllocatedBytes() - before) / calls)
                .isLessThan(1);
    }

    @Test
    void anIsolatedCallTimesOutThoughEveryAsyncThreadIsBlocked() {
        push(policy -> policy.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofMillis(20)).build()));
        CompletableFuture<String> never = new CompletableFuture<>();
        IntStream.range(0, Runtime.getRuntime().availableProcessors() + 2)
                .forEach(i -> environment.resume(never::join));

        assertThatThrownBy(() -> guard.isolated().call(never::join)).isInstanceOf(CallTimeoutException.class);

        never.complete("done");
    }

    private void push(UnaryOperator<Policy.Builder> sections) {
        engine.apply(
                List.of(new VersionedPolicy(
                        sections.apply(Policy.builder("all", "*")).build(), 1)),
                List.of());
    }

    private List<Future<?>> start(int callers, int calls, Runnable call) {
        return IntStream.range(0, callers)
                .<Future<?>>mapToObj(
                        caller -> threads.submit(() -> IntStream.range(0, calls).forEach(i -> call.run())))
                .toList();
    }

    private static void awaitAll(List<Future<?>> callers) throws Exception {
        for (Future<?> caller : callers) {
            caller.get();
        }
    }
}
