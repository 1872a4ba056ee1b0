package dev.fusebox.internal.time;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the agent's threads, and can wait for them to end. */
public final class DaemonThreads {
    private final Set<Thread> running = ConcurrentHashMap.newKeySet();

    /** The threads inherit neither thread-locals nor a class loader from whichever caller happened to cause them. */
    public ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            running.removeIf(old -> old.getState() == Thread.State.TERMINATED);
            Thread thread = new Thread(null, task, name + "-" + count.incrementAndGet(), 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
            running.add(thread);
            return thread;
        };
    }

    public void awaitEnd(Duration patience) throws InterruptedException {
        long started = System.nanoTime();
        for (Thread thread : running) {
            if (!thread.equals(Thread.currentThread())) {
                TimeUnit.NANOSECONDS.timedJoin(thread, patience.toNanos() - (System.nanoTime() - started));
            }
        }
    }
}
