package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.core.NamingThreadFactory;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads for a pushed bulkhead section, since the stock pool cannot be resized. They end when they are idle. */
final class PushedPool implements ThreadPoolBulkhead.Metrics {
    /** For a section that is switched off. */
    private static final int MOST_THREADS = 10_000;

    final ThreadPoolExecutor executor;

    private volatile int queueCapacity;

    PushedPool(String name) {
        executor = new ThreadPoolExecutor(
                1, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), new NamingThreadFactory("bulkhead-" + name));
        executor.allowCoreThreadTimeOut(true);
    }

    /** Returns how many calls may run and wait together. */
    synchronized long follow(BulkheadPolicy section) {
        int threads = section.enabled() ? section.maxConcurrent() : MOST_THREADS;
        if (threads != executor.getCorePoolSize()) {
            executor.setMaximumPoolSize(Math.max(threads, executor.getCorePoolSize()));
            executor.setCorePoolSize(threads);
            executor.setMaximumPoolSize(threads);
        }
        queueCapacity = section.enabled() && !section.maxWait().isZero() ? section.maxQueue() : 0;
        return (long) threads + queueCapacity;
    }

    @Override
    public int getCoreThreadPoolSize() {
        return executor.getCorePoolSize();
    }

    @Override
    public int getThreadPoolSize() {
        return executor.getPoolSize();
    }

    @Override
    public int getMaximumThreadPoolSize() {
        return executor.getMaximumPoolSize();
    }

    @Override
    public int getQueueDepth() {
        return executor.getQueue().size();
    }

    @Override
    public int getRemainingQueueCapacity() {
        return Math.max(0, queueCapacity - getQueueDepth());
    }

    @Override
    public int getQueueCapacity() {
        return queueCapacity;
    }

    @Override
    public int getActiveThreadCount() {
        return executor.getActiveCount();
    }

    @Override
    public int getAvailableThreadCount() {
        return Math.max(0, getMaximumThreadPoolSize() - getActiveThreadCount());
    }
}
