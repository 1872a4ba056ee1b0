package dev.fusebox.internal.time;

import dev.fusebox.spi.TimeSource;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A test's time in place of the real one. Asynchronous calls go on as it moves; what may block still gets a real thread. */
public record ControlledEnvironment(TimeSource time, Environment real) implements Environment {
    private static final long STEP = Duration.ofMillis(1).toNanos();

    @Override
    public long nanos() {
        return time.nanos();
    }

    @Override
    public double random() {
        return real.random();
    }

    @Override
    public void sleep(long nanos) throws InterruptedException {
        time.sleep(nanos);
    }

    @Override
    public void passTimeUntil(BooleanSupplier over) throws InterruptedException {
        while (!over.getAsBoolean()) {
            time.sleep(STEP);
        }
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return time.schedule(delayNanos, task)::close;
    }

    @Override
    public void resume(Runnable task) {
        schedule(0, task);
    }

    @Override
    public void isolate(Runnable task) {
        real.isolate(task);
    }

    @Override
    public boolean isAtRest() {
        return real.isAtRest();
    }
}
