package dev.fusebox;

import dev.fusebox.spi.TimeSource;
import java.util.concurrent.atomic.AtomicLong;

/** Time that moves only by sleeping, and whose timers never run. */
final class ManualTime implements TimeSource {
    private final AtomicLong now = new AtomicLong();

    @Override
    public long nanos() {
        return now.get();
    }

    @Override
    public void sleep(long nanos) {
        now.addAndGet(nanos);
    }

    @Override
    public Registration schedule(long delayNanos, Runnable task) {
        return () -> {};
    }
}
