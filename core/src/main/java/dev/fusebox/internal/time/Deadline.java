package dev.fusebox.internal.time;

import dev.fusebox.internal.time.Environment.Timer;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A deadline that is used over and over without a timer task for each use.
 *
 * <p>Why it is correct: while it is running, a timer is pending that is due no later than the deadline. Stopping leaves
 * that timer alone, and the next start keeps it if it is early enough; a timer that finds a later deadline sets itself
 * again. Expiry runs under the lock, so once {@link #stop} returns, the expiry has either finished or will never run.
 */
public final class Deadline {
    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final Runnable onExpiry;

    private boolean running;
    private boolean expired;
    private long due;
    private @Nullable Timer timer;
    private long timerDue;

    public Deadline(Environment environment, Runnable onExpiry) {
        this.environment = environment;
        this.onExpiry = onExpiry;
    }

    public void start(long now, long allowedNanos) {
        lock.lock();
        try {
            running = true;
            expired = false;
            due = now + allowedNanos;
            if (timer == null || due - timerDue < 0) {
                setTimer(now);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Returns whether it expired since the last start. */
    public boolean stop() {
        lock.lock();
        try {
            running = false;
            return expired;
        } finally {
            lock.unlock();
        }
    }

    /** Drops the timer that was kept for the next use, if it is not running. */
    public void rest() {
        lock.lock();
        try {
            if (!running) {
                dropTimer();
            }
        } finally {
            lock.unlock();
        }
    }

    private void check() {
        lock.lock();
        try {
            dropTimer();
            long now = environment.nanos();
            if (running && now - due < 0) {
                setTimer(now);
            } else if (running) {
                running = false;
                expired = true;
                onExpiry.run();
            }
        } finally {
            lock.unlock();
        }
    }

    private void setTimer(long now) {
        dropTimer();
        timerDue = due;
        timer = environment.schedule(due - now, this::check);
    }

    private void dropTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
