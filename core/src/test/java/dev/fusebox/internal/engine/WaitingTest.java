package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.SystemEnvironment;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A virtual thread that blocks inside a monitor keeps its carrier on Java 21, so no wait of the engine may do so. */
@Timeout(120)
@SuppressWarnings("ThreadPriorityCheck")
class WaitingTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final SystemEnvironment environment = new SystemEnvironment(new DaemonThreads());
    private final Engine engine = new Engine("checkout", "checkout-1", environment, EndpointObserver.NONE);
    private final List<Thread> waiters = new ArrayList<>();

    @BeforeEach
    void makeEveryCallWait() {
        Policy queue = Policy.builder("queue", "queue")
                .bulkhead(BulkheadPolicy.builder(1)
                        .maxWait(FOR_EVER)
                        .maxQueue(1000)
                        .build())
                .build();
        Policy backoff = Policy.builder("backoff", "backoff")
                .retry(RetryPolicy.builder()
                        .backoff(Backoff.FIXED)
                        .baseDelay(FOR_EVER)
                        .maxDelay(FOR_EVER)
                        .budgetMinimum(1000)
                        .build())
                .bulkhead(BulkheadPolicy.builder(1000).build())
                .build();
        engine.apply(List.of(new VersionedPolicy(queue, 1), new VersionedPolicy(backoff, 1)), List.of());
        engine.guard("queue").acquire();
    }

    @AfterEach
    void stop() throws InterruptedException {
        waiters.forEach(Thread::interrupt);
        for (Thread waiter : waiters) {
            waiter.join();
        }
        environment.rest();
        engine.rest();
    }

    @Test
    void aWaiterHoldsNoMonitor() {
        startWaiters(Thread::new, 1);

        long[] ids = waiters.stream().mapToLong(Thread::getId).toArray();
        assertThat(ManagementFactory.getThreadMXBean().getThreadInfo(ids, true, false))
                .hasSize(4)
                .allSatisfy(waiter -> assertThat(waiter.getLockedMonitors()).isEmpty());
    }

    /** Were any pinned, the two carriers would be used up, and the others would never get as far as waiting. */
    @Test
    @EnabledIfSystemProperty(named = "jdk.virtualThreadScheduler.maxPoolSize", matches = "2")
    void aThousandVirtualThreadsWaitOnTwoCarriers() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        startWaiters(
                (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                        .getMethod("factory")
                        .invoke(builder),
                500);

        assertThat(engine.guard("queue").statistics().queued()).isEqualTo(1000);
        assertThat(engine.guard("backoff").statistics().attempts()).isEqualTo(1000);
    }

    private void startWaiters(ThreadFactory threads, int ofEachKind) {
        for (String endpoint : List.of("queue", "backoff")) {
            Guard guard = engine.guard(endpoint).idempotent();
            for (int i = 0; i < ofEachKind; i++) {
                waiters.add(threads.newThread(() -> callUntilInterrupted(guard)));
                waiters.add(threads.newThread(() -> callUntilInterrupted(guard.isolated())));
            }
        }
        waiters.forEach(Thread::start);
        while (engine.guard("queue").statistics().queued() < 2 * ofEachKind
                || engine.guard("backoff").statistics().failureLatency().count() < 2L * ofEachKind
                || !waiters.stream().allMatch(WaitingTest::isParked)) {
            assertThat(Thread.interrupted())
                    .as("Some never got as far as waiting")
                    .isFalse();
            Thread.yield();
        }
    }

    private static boolean isParked(Thread thread) {
        return thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING;
    }

    private static void callUntilInterrupted(Guard guard) {
        assertThatThrownBy(() -> guard.call(EngineFixture::broken)).isInstanceOf(CancellationException.class);
    }
}
