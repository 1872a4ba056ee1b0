package dev.fusebox.spi;

import dev.fusebox.Registration;

/** Time that a test controls: every cool-down, timeout and backoff goes by it. It must be thread-safe. */
public interface TimeSource {
    /** As {@link System#nanoTime}. */
    long nanos();

    /** The wait of a blocking call before its retry, or a part of its wait for a turn under a rate limit. */
    void sleep(long nanos) throws InterruptedException;

    /**
     * Runs the task once the delay has passed, unless the result is closed first. It must not run it before returning, even
     * with no delay, since the agent may hold a lock.
     */
    Registration schedule(long delayNanos, Runnable task);
}
