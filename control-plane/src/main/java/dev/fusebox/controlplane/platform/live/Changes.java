package dev.fusebox.controlplane.platform.live;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Counts the changes to each topic. Readers compare counts, so a slow one holds nothing and misses nothing. Replicas tell
 * each other through counts in the database, which each reads only while a browser is listening.
 */
@Startup
@Singleton
public class Changes {
    private static final Duration READER_GONE = Duration.ofSeconds(2);

    record News(Topic topic, long count) {}

    private final Map<Topic, Long> counts = new ConcurrentHashMap<>();
    private final Set<Topic> unshared = ConcurrentHashMap.newKeySet();
    private final Map<Topic, Long> shared = new EnumMap<>(Topic.class);
    private final Sql sql;
    private volatile long lastRead = System.nanoTime() - READER_GONE.toNanos();

    Changes(Sql sql, JobScheduler jobs) {
        this.sql = sql;
        jobs.add("share news with other replicas", Duration.ofMillis(60), this::share);
    }

    /** Call it after the change has committed. */
    public void announce(Topic... topics) {
        announceHere(topics);
        unshared.addAll(List.of(topics));
    }

    /** For a change that every replica finds by itself. */
    public void announceHere(Topic... topics) {
        for (Topic topic : topics) {
            counts.merge(topic, 1L, Long::sum);
        }
    }

    /** Gives the work's last result, until the topic changes on any replica or ten seconds pass. */
    public <T> Supplier<T> cache(Topic topic, Supplier<T> work) {
        return new CachedResult<>(() -> List.of(counts.getOrDefault(topic, 0L), read(List.of(topic))), work);
    }

    /** Gives the topics that changed since it was last asked; at first, all of them. */
    Supplier<List<Topic>> newReader() {
        Map<Topic, Long> seen = new EnumMap<>(Topic.class);
        return () -> {
            lastRead = System.nanoTime();
            return Arrays.stream(Topic.values())
                    .filter(topic -> {
                        Long count = counts.getOrDefault(topic, 0L);
                        return !count.equals(seen.put(topic, count));
                    })
                    .toList();
        };
    }

    private void share() {
        List<Topic> own = Arrays.stream(Topic.values()).filter(unshared::remove).toList();
        if (!own.isEmpty()) {
            sql.update("""
                    insert into news select jsonb_array_elements_text(?::jsonb), 1
                    on conflict (topic) do update set count = news.count + 1
                    """, own);
            own.forEach(topic -> shared.merge(topic, 1L, Long::sum));
        }
        if (System.nanoTime() - lastRead < READER_GONE.toNanos()) {
            read(List.of(Topic.values())).stream()
                    .filter(news -> !Objects.equals(shared.put(news.topic(), news.count()), news.count()))
                    .forEach(news -> announceHere(news.topic()));
        }
    }

    /** A newer replica may know more topics. */
    private List<News> read(List<Topic> topics) {
        return sql.query(News.class, "select topic, count from news where ?::jsonb @> to_jsonb(topic)", topics);
    }
}
