package dev.fusebox.controlplane.delivery.admission;

import dev.fusebox.controlplane.platform.store.TokenBucket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Decides which agents wait to be admitted, and in what order. Thread-safe. */
final class AdmissionQueue<T> {
    /** So many are admitted as they come, at once and then each second. */
    static final int WITHOUT_WAITING = 100;

    // Each with the time when it came.
    private final Map<T, Long> behind = new LinkedHashMap<>();
    private final Map<T, Long> current = new LinkedHashMap<>();
    private final LongSupplier nanos;
    private final TokenBucket allowance;

    AdmissionQueue(LongSupplier nanos) {
        this.nanos = nanos;
        allowance = new TokenBucket(WITHOUT_WAITING, WITHOUT_WAITING, nanos);
    }

    /** Returns true if the agent is admitted now, and otherwise queues it. Nobody passes those that wait. */
    synchronized boolean arrive(T agent, boolean isBehind) {
        if (allowance.take(1, 0) && size() == 0) {
            return true;
        }
        (isBehind ? behind : current).put(agent, nanos.getAsLong());
        return false;
    }

    /** Queues it, whatever is allowed. */
    synchronized void add(T agent) {
        current.put(agent, nanos.getAsLong());
    }

    /** Those that were behind come first, and otherwise those that have waited longest. */
    synchronized List<T> take(int most) {
        List<T> taken = Stream.concat(behind.keySet().stream(), current.keySet().stream())
                .limit(most)
                .toList();
        taken.forEach(this::remove);
        return taken;
    }

    synchronized void remove(T agent) {
        behind.remove(agent);
        current.remove(agent);
    }

    /** Zero if nobody waits. */
    synchronized Duration longestWait() {
        long now = nanos.getAsLong();
        return Duration.ofNanos(Stream.of(behind, current)
                .flatMap(queue -> queue.values().stream().limit(1))
                .mapToLong(came -> now - came)
                .max()
                .orElse(0));
    }

    synchronized int size() {
        return behind.size() + current.size();
    }
}
