package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the streams that were turned away. Those refused for their token are counted for the whole fleet too. */
@Startup
@Singleton
public class RefusedStreams {
    /** Why. */
    public enum Cause {
        TOKEN,
        LIMIT,
        INVALID
    }

    record Sum(long count) {}

    private final Map<Cause, Counter> counters = new EnumMap<>(Cause.class);
    private final AtomicLong unwritten = new AtomicLong();
    private final Sql sql;
    private final Changes changes;

    RefusedStreams(Sql sql, Changes changes, JobScheduler jobs, MeterRegistry meters) {
        this.sql = sql;
        this.changes = changes;
        for (Cause cause : Cause.values()) {
            counters.put(cause, meters.counter("fusebox.refused.streams", "cause", Choices.word(cause)));
        }
        jobs.add("count refused streams", Duration.ofSeconds(2), this::write);
    }

    public void add(Cause cause) {
        Objects.requireNonNull(counters.get(cause)).increment();
        unwritten.addAndGet(cause == Cause.TOKEN ? 1 : 0);
    }

    /** In the last five minutes or so. */
    public long forTheirTokenLately() {
        return sql.query(
                        Sum.class,
                        "select coalesce(sum(count), 0) as count from refused_stream where minute > now() - interval '5 minutes'")
                .get(0)
                .count();
    }

    private void write() {
        long count = unwritten.getAndSet(0);
        if (count > 0) {
            sql.update("""
                    insert into refused_stream (minute, count) values (date_trunc('minute', now()), ?)
                    on conflict (minute) do update set count = refused_stream.count + excluded.count
                    """, count);
            changes.announce(Topic.FLEET);
        }
    }
}
