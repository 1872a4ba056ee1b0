package dev.fusebox.controlplane.live;

import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Counts the changes to each topic. Readers compare counts, so a slow one holds nothing and misses nothing. */
@Singleton
public class Changes {
    private final Map<Topic, Long> counts = new ConcurrentHashMap<>();

    /** Call it after the change has committed. */
    public void announce(Topic... topics) {
        for (Topic topic : topics) {
            counts.merge(topic, 1L, Long::sum);
        }
    }

    /** Gives the topics that changed since it was last asked; at first, all of them. */
    Supplier<List<Topic>> newReader() {
        Map<Topic, Long> seen = new EnumMap<>(Topic.class);
        return () -> Arrays.stream(Topic.values())
                .filter(topic -> {
                    Long count = counts.getOrDefault(topic, 0L);
                    return !count.equals(seen.put(topic, count));
                })
                .toList();
    }
}
