package dev.fusebox;

import dev.fusebox.spi.TimeSource;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that skips the link's short pauses by itself, and otherwise moves only when it is told to. */
final class SteppedTime implements TimeSource {
    private static final long SHORT = Duration.ofMillis(500).toNanos();

    private final Map<Runnable, Long> timers = new ConcurrentHashMap<>();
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
        if (delayNanos < SHORT) {
            sleep(delayNanos);
            task.run();
        } else {
            timers.put(task, now.get() + delayNanos);
        }
        return () -> timers.remove(task);
    }

    void advance(Duration time) {
        sleep(time.toNanos());
        Map.copyOf(timers).forEach((task, due) -> {
            if (due <= now.get() && timers.remove(task, due)) {
                task.run();
            }
        });
    }
}
