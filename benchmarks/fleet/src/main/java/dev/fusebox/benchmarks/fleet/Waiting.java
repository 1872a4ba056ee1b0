package dev.fusebox.benchmarks.fleet;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Every wait has an end, so that a run that goes wrong says so. */
final class Waiting {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Waiting() {}

    static void until(String what, BooleanSupplier done) throws InterruptedException {
        until(what, Duration.ofMillis(25), done);
    }

    static void until(String what, Duration pause, BooleanSupplier done) throws InterruptedException {
        long started = System.nanoTime();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
                throw new IllegalStateException("Gave up waiting for " + what);
            }
            Thread.sleep(pause.toMillis());
        }
    }
}
