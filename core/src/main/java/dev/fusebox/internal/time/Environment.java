package dev.fusebox.internal.time;

import java.util.function.BooleanSupplier;

/** Everything the engine takes from the outside world, so that tests can supply it. Times are in nanoseconds. */
public interface Environment {
    /** A monotonic clock. Only differences mean anything. */
    long nanos();

    /** The time since the epoch, which hosts agree on. It only lets them act together, and nothing is measured with it. */
    default long timeOfDay() {
        return nanos();
    }

    /** Uniform from 0, inclusive, to 1, exclusive. */
    double random();

    void sleep(long nanos) throws InterruptedException;

    /** For a thread that is about to block until time alone has made this true. Real time needs no help, but a test's does. */
    default void passTimeUntil(BooleanSupplier over) throws InterruptedException {}

    /** Runs a task later on the one timer thread. It must be quick, and so must never run a user's code. */
    Timer schedule(long delayNanos, Runnable task);

    /** Carries an asynchronous call forward. The task may run a user's code, and holds up no other if that blocks. */
    void resume(Runnable task);

    /** Runs a user's code that may block on a thread of its own. The caller limits how many there are. */
    void isolate(Runnable task);

    /** Whether the agent has closed. From then on, only a running call may keep a timer, since a timer keeps a thread. */
    default boolean isAtRest() {
        return false;
    }

    /** A scheduled task. */
    interface Timer {
        Timer NONE = () -> {};

        /** A task that is already starting may still run. */
        void cancel();
    }
}
