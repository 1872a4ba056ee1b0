package dev.fusebox.internal.time;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs tasks that are mostly quick on few threads, and never lets one wait behind another that blocks.
 *
 * <p>Why it is correct: whenever a task is queued, one more thread is on its way that has not taken a task yet. Threads are
 * called one at a time, so quick tasks are done before many have come.
 */
final class ElasticExecutor implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean threadOnItsWay = new AtomicBoolean();
    private final Executor threads;

    /** The threads must not be limited in number. */
    ElasticExecutor(Executor threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callThread();
    }

    private void callThread() {
        if (tasks.isEmpty() || !threadOnItsWay.compareAndSet(false, true)) {
            return;
        }
        try {
            threads.execute(this::work);
        } catch (OutOfMemoryError noMoreThreads) {
            // The task stays queued for a thread that is running, or for the next one that can be made.
            threadOnItsWay.set(false);
        }
    }

    private void work() {
        threadOnItsWay.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            callThread();
            task.run();
            Thread.interrupted();
        }
    }
}
