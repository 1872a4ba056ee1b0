package dev.fusebox.controlplane.platform.live;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One result for every browser that asks after a change. Those who ask while it is being worked out wait for it. */
final class CachedResult<T> implements Supplier<T> {
    /** Some of what it shows changes with time alone. */
    private static final Duration LIFE = Duration.ofSeconds(10);

    private record Entry<T>(Object version, long begun, T value) {}

    private final Supplier<Object> version;
    private final Supplier<T> work;
    private @Nullable Entry<T> entry;

    CachedResult(Supplier<Object> version, Supplier<T> work) {
        this.version = version;
        this.work = work;
    }

    @Override
    public T get() {
        long asked = System.nanoTime();
        Object current = version.get();
        synchronized (this) {
            if (entry == null || !serves(entry, current, asked)) {
                entry = new Entry<>(current, System.nanoTime(), work.get());
            }
            return entry.value();
        }
    }

    private boolean serves(Entry<T> known, Object current, long asked) {
        long age = asked - known.begun();
        return age < 0 || (known.version().equals(current) && age < LIFE.toNanos());
    }
}
