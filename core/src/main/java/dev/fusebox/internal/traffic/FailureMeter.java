package dev.fusebox.internal.traffic;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a meter knows of failed attempts. Many endpoints never need one. Thread-safe. */
final class FailureMeter {
    final LatencyCounts latencies = new LatencyCounts();
    final LatestFailures latest = new LatestFailures();

    private final Map<String, Long> exceptions = new ConcurrentHashMap<>();

    void threw(Class<?> type) {
        exceptions.merge(type.getName(), 1L, Long::sum);
    }

    /** Only one thread at a time may call it. */
    Map<String, Long> drainExceptions() {
        Map<String, Long> taken = new HashMap<>();
        exceptions.keySet().forEach(name -> taken.merge(name, exceptions.remove(name), Long::sum));
        return taken;
    }
}
