package dev.fusebox.micrometer;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The statistics of the endpoints that the agent reports by name. A guard's own would not do, since those of an evicted
 * endpoint are the whole overflow's. Thread-safe.
 */
final class Readings {
    /** The meters of one scrape share a reading. */
    private static final long FRESH_NANOS = Duration.ofMillis(200).toNanos();

    private final Fusebox fusebox;
    private Map<String, Statistics> latest = Map.of();
    private long readAt;

    Readings(Fusebox fusebox) {
        this.fusebox = fusebox;
    }

    synchronized Map<String, Statistics> take() {
        Map<String, Statistics> taken = new LinkedHashMap<>();
        fusebox.statistics().forEach(statistics -> taken.put(statistics.endpoint(), statistics));
        latest = taken;
        readAt = System.nanoTime();
        return taken;
    }

    synchronized Map<String, Statistics> recent() {
        return System.nanoTime() - readAt > FRESH_NANOS ? take() : latest;
    }
}
