package dev.fusebox.internal.agent;

import dev.fusebox.internal.time.DaemonThreads;
import java.util.ResourceBundle;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Logs in order on a thread of its own, so that a handler that blocks, as on a full pipe, does not hold up the link and with
 * it the next override. Lines that find the queue full are dropped and counted.
 */
final class BackgroundLog implements System.Logger {
    private static final int CAPACITY = 10_000;

    private final System.Logger target;
    private final ThreadPoolExecutor writer;
    private final AtomicLong dropped = new AtomicLong();

    BackgroundLog(System.Logger target, DaemonThreads threads) {
        this.target = target;
        this.writer = new ThreadPoolExecutor(
                1,
                1,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(CAPACITY),
                threads.named("fusebox-log"),
                this::rejected);
        writer.allowCoreThreadTimeOut(true);
    }

    @Override
    public String getName() {
        return target.getName();
    }

    @Override
    public boolean isLoggable(Level level) {
        return target.isLoggable(level);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String message, Throwable thrown) {
        later(() -> target.log(level, bundle, message, thrown));
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object... parameters) {
        later(() -> target.log(level, bundle, format, parameters));
    }

    /** What is queued is still logged, and then the thread ends. Later lines are logged by their own threads. */
    void close() {
        writer.shutdown();
    }

    private void later(Runnable line) {
        try {
            writer.execute(new Line(line));
        } catch (OutOfMemoryError noThread) {
            // A call must not fail for the log's sake.
            dropped.incrementAndGet();
        }
    }

    private void rejected(Runnable line, ThreadPoolExecutor pool) {
        if (pool.isShutdown()) {
            line.run();
        } else {
            dropped.incrementAndGet();
        }
    }

    /** The JDK's log names the first caller that is no logger. Without this class, that would be the thread pool. */
    private final class Line implements Runnable {
        private final Runnable write;

        Line(Runnable write) {
            this.write = write;
        }

        @Override
        public void run() {
            write.run();
            long missed = dropped.getAndSet(0);
            if (missed > 0) {
                target.log(Level.WARNING, "The log was too slow, and has missed " + missed + " lines");
            }
        }
    }
}
