package dev.fusebox.proof.fleet;

import java.util.Comparator;
import java.util.PriorityQueue;

/** The true time of a simulation, in nanoseconds from 0. */
final class Scheduler {
    private record Task(long due, long order, Runnable work) {}

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private long now;
    private long added;

    static long millis(double millis) {
        return (long) (millis * 1e6);
    }

    long now() {
        return now;
    }

    void after(long nanos, Runnable work) {
        tasks.add(new Task(now + Math.max(0, nanos), added++, work));
    }

    void every(long nanos, Runnable work) {
        after(nanos, () -> {
            work.run();
            every(nanos, work);
        });
    }

    void runFor(double millis) {
        long end = now + millis(millis);
        while (!tasks.isEmpty() && tasks.peek().due() <= end) {
            Task task = tasks.poll();
            now = task.due();
            task.work().run();
        }
        now = end;
    }
}
