package dev.fusebox.internal.time;

import dev.fusebox.internal.time.Environment.Timer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The real clock and real threads. A thread starts only when there is work for it and ends when it has been idle, so
 * the pools are never shut down, and a call that outlives the agent still gets its timeout and its retries.
 */
public final class SystemEnvironment implements Environment {
    private static final long IDLE_MILLIS = 60_000;
    private static final long IDLE_MILLIS_AT_REST = 20;

    private final ScheduledThreadPoolExecutor timers;
    private final ThreadPoolExecutor resuming;
    private final Executor steps;
    private final ThreadPoolExecutor isolated;
    private volatile boolean atRest;

    public SystemEnvironment(DaemonThreads threads) {
        timers = new ScheduledThreadPoolExecutor(1, threads.named("fusebox-timer"));
        timers.setRemoveOnCancelPolicy(true);
        resuming = unlimitedPool(threads.named("fusebox-async"));
        steps = new ElasticExecutor(resuming);
        isolated = unlimitedPool(threads.named("fusebox-worker"));
        endThreadsAfter(IDLE_MILLIS);
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public long timeOfDay() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    @Override
    public double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Override
    public void sleep(long nanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nanos);
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        Future<?> scheduled = timers.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public void resume(Runnable task) {
        steps.execute(task);
    }

    @Override
    public void isolate(Runnable task) {
        isolated.execute(task);
    }

    @Override
    public boolean isAtRest() {
        return atRest;
    }

    /** From now on, a thread ends almost as soon as it has nothing to do. */
    public void rest() {
        atRest = true;
        endThreadsAfter(IDLE_MILLIS_AT_REST);
    }

    private static ThreadPoolExecutor unlimitedPool(ThreadFactory threads) {
        return new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, IDLE_MILLIS, TimeUnit.MILLISECONDS, new SynchronousQueue<>(), threads);
    }

    private void endThreadsAfter(long idleMillis) {
        for (ThreadPoolExecutor pool : List.of(timers, resuming, isolated)) {
            pool.setKeepAliveTime(idleMillis, TimeUnit.MILLISECONDS);
            pool.allowCoreThreadTimeOut(true);
        }
    }
}
