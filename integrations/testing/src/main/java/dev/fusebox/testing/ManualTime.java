package dev.fusebox.testing;

import dev.fusebox.Registration;
import dev.fusebox.spi.TimeSource;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Time that moves only when it is told to, or when a call waits for its retry or its turn. Tasks run on the thread that moves it. */
final class ManualTime implements TimeSource {
    private record Task(long due, long order, Runnable action) {}

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private long now;
    private long scheduled;

    @Override
    public synchronized long nanos() {
        return now;
    }

    @Override
    public void sleep(long nanos) {
        long until = later(nanos);
        for (Runnable action = stepTowards(until); action != null; action = stepTowards(until)) {
            action.run();
        }
    }

    @Override
    public synchronized Registration schedule(long delayNanos, Runnable action) {
        Task task = new Task(later(delayNanos), scheduled++, action);
        tasks.add(task);
        return () -> cancel(task);
    }

    private synchronized long later(long nanos) {
        return now + Math.min(Math.max(nanos, 0), Long.MAX_VALUE - now);
    }

    /** Moves to the next task and gives it or, with none by then, to the end. */
    private synchronized @Nullable Runnable stepTowards(long until) {
        Task next = tasks.peek();
        if (next == null || next.due() > until) {
            now = Math.max(now, until);
            return null;
        }
        now = Math.max(now, next.due());
        return tasks.remove().action();
    }

    private synchronized void cancel(Task task) {
        tasks.remove(task);
    }
}
