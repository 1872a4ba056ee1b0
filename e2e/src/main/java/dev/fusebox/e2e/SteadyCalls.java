package dev.fusebox.e2e;

import dev.fusebox.Guard;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Calls a healthy dependency in the background for as long as the process lives, and counts how the calls end. */
final class SteadyCalls {
    private final AtomicLong succeeded = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();

    void start(Guard guard) {
        Thread caller = new Thread(() -> callForEver(guard), "steady-calls");
        caller.setDaemon(true);
        caller.start();
    }

    /** As JSON. */
    String tally() {
        return "{\"succeeded\": " + succeeded.get() + ", \"failed\": " + failed.get() + "}";
    }

    private void callForEver(Guard guard) {
        while (true) {
            try {
                guard.call(succeeded::incrementAndGet);
            } catch (RuntimeException e) {
                failed.incrementAndGet();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
