package dev.fusebox.controlplane.platform.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PoolWaitQueueTest {
    private final PoolWaitQueue<Integer> queue = new PoolWaitQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void waitersAreServedInOrderOfArrival() throws Exception {
        Future<Integer> first = waiter();
        Future<Integer> second = waiter();

        assertThat(queue.tryTransfer(1)).isTrue();
        assertThat(queue.hasWaitingConsumer()).isTrue();
        assertThat(queue.tryTransfer(2)).isTrue();
        assertThat(queue.hasWaitingConsumer()).isFalse();
        assertThat(List.of(first.get(), second.get())).containsExactly(1, 2);
    }

    @Test
    void aWaiterThatTimedOutOrWasInterruptedIsHandedNothing() throws InterruptedException {
        waiter().cancel(true);
        assertThat(queue.poll(1, TimeUnit.NANOSECONDS)).isNull();

        awaitWaiters(0);
        assertThat(queue.hasWaitingConsumer()).isFalse();
        assertThat(queue.tryTransfer(1)).isFalse();
    }

    @Test
    void whatAnInterruptedWaiterWasHandedGoesToTheNext() throws Exception {
        for (int round = 0; round < 200; round++) {
            CompletableFuture<Integer> received = new CompletableFuture<>();
            Callable<Boolean> wait = () -> received.complete(queue.poll(1, TimeUnit.HOURS));
            Future<?> first = threads.submit(wait);
            awaitWaiters(1);
            Future<?> second = threads.submit(wait);
            awaitWaiters(2);

            first.cancel(true);
            queue.tryTransfer(round);

            assertThat(received.get()).isEqualTo(round);
            second.cancel(true);
            awaitWaiters(0);
        }
    }

    @Test
    void whatIsHandedOverJustAsAWaitEndsStillArrives() throws Exception {
        int count = 200;
        Future<List<Integer>> received = threads.submit(() -> {
            List<Integer> all = new ArrayList<>();
            while (!all.contains(count - 1)) {
                Integer next = queue.poll(1, TimeUnit.MICROSECONDS);
                if (next != null) {
                    all.add(next);
                }
            }
            return all;
        });

        for (int next = 0; next < count; next++) {
            while (!queue.tryTransfer(next) && !received.isDone()) {
                Thread.onSpinWait();
            }
        }

        assertThat(received.get()).isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    private Future<Integer> waiter() throws InterruptedException {
        int before = queue.getWaitingConsumerCount();
        Future<Integer> result = threads.submit(() -> queue.poll(1, TimeUnit.HOURS));
        awaitWaiters(before + 1);
        return result;
    }

    private void awaitWaiters(int count) throws InterruptedException {
        while (queue.getWaitingConsumerCount() != count) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Thread.onSpinWait();
        }
    }
}
