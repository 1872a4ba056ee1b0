package dev.fusebox.internal.time;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;

/** Time that moves only when told to. Timers run on the thread that moves it; sleeping moves it too. */
public final class FakeEnvironment implements Environment {
    private record Task(long due, long order, Runnable work) {}

    private final Queue<Task> timers =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private final List<Duration> sleeps = new ArrayList<>();
    private final Random random = new Random(1);

    private long scheduled;
    private Error schedulingFault;
    private volatile boolean atRest;
    /** System.nanoTime may be negative too. */
    private volatile long now = -Duration.ofSeconds(7).toNanos();

    @Override
    public long nanos() {

        return now;
    }

    @Override
    public double random() {
        return random.nextDouble();
    }

    @Override
    public void sleep(long nanos) {
        sleeps.add(Duration.ofNanos(nanos));
        advance(Duration.ofNanos(nanos));
    }

    @Override
    public synchronized Timer schedule(long delayNanos, Runnable work) {
        if (schedulingFault != null) {
            throw schedulingFault;
        }
        Task task = new Task(now + delayNanos, scheduled++, work);
        timers.add(task);
        notifyAll();
        return () -> cancel(task);
    }

    @Override
    public void resume(Runnable task) {
        schedule(0, task);
    }

    @Override
    public void isolate(Runnable task) {
        new Thread(task, "isolated").start();
    }

    @Override
    public boolean isAtRest() {
        return atRest;
    }

    public void rest() {
        atRest = true;
    }

    public void advance(Duration duration) {
        long target = now + duration.toNanos();
        for (Task task = nextDue(target); task != null; task = nextDue(target)) {
            now = Math.max(now, task.due());
            task.work().run();
        }
        now = Math.max(now, target);
    }

    /** Moves the clock as if the timer thread were stuck. */
    public void jump(Duration duration) {
        now = nanos() + duration.toNanos();
    }

    /** Makes every new timer fail with this, or with null work again. */
    public synchronized void failToSchedule(Error fault) {
        schedulingFault = fault;
    }

    public void runDue() {
        advance(Duration.ZERO);
    }

    public synchronized void awaitTimers(int count) throws InterruptedException {
        while (timers.size() < count) {
            wait();
        }
    }

    public synchronized int pendingTimers() {
        return timers.size();
    }

    public synchronized long timersEverScheduled() {
        return scheduled;
    }

    public List<Duration> sleeps() {
        return sleeps;
    }

    private synchronized void cancel(Task task) {
        timers.remove(task);
    }

    private synchronized Task nextDue(long target) {
        return !timers.isEmpty() && timers.peek().due() <= target ? timers.poll() : null;
    }
}
