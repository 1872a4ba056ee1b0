package dev.fusebox.internal.link;

import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The one thread that has the link's state. Its tasks are timed by the environment, so a test can move the clock. */
final class LinkThread {
    /** For gRPC's callbacks and its own timers. */
    final ScheduledThreadPoolExecutor executor;

    private final Environment environment;
    private final Consumer<Throwable> onFailure;
    private final Map<Object, Timer> timers = new ConcurrentHashMap<>();

    /** The listener hears on this thread of a task that threw. */
    LinkThread(Environment environment, DaemonThreads threads, Consumer<Throwable> onFailure) {
        this.environment = environment;
        this.onFailure = onFailure;
        executor = new ScheduledThreadPoolExecutor(
                1, threads.named("fusebox-link"), new ThreadPoolExecutor.DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        executor.setRemoveOnCancelPolicy(true);
    }

    void execute(Runnable task) {
        executor.execute(() -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                onFailure.accept(e);
            }
        });
    }

    void executeAfter(long nanos, Runnable task) {
        if (nanos <= 0) {
            execute(task);
        } else {
            setTimer(nanos, () -> execute(task));
        }
    }

    /** Runs that fall due while the thread is busy become one. */
    void executeEvery(Duration interval, Runnable task) {
        repeat(interval.toNanos(), new AtomicBoolean(), task);
    }

    /** A timer would keep the environment's thread alive. */
    void shutDown() {
        executor.shutdown();
        timers.values().forEach(Timer::cancel);
    }

    void awaitEnd(Duration patience) throws InterruptedException {
        executor.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void repeat(long nanos, AtomicBoolean queued, Runnable task) {
        setTimer(nanos, () -> {
            repeat(nanos, queued, task);
            if (!queued.getAndSet(true)) {
                execute(() -> {
                    queued.set(false);
                    task.run();
                });
            }
        });
    }

    private void setTimer(long nanos, Runnable quickTask) {
        Object key = new Object();
        timers.put(key, Timer.NONE);
        Timer timer = environment.schedule(nanos, () -> {
            timers.remove(key);
            quickTask.run();
        });
        timers.replace(key, timer);
        if (executor.isShutdown()) {
            timer.cancel();
            timers.remove(key);
        }
    }
}
