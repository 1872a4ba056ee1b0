package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

/** Counts the circuits whose calls have met a rate limit lately. */
@Singleton
public class RateLimitedCircuits {
    private static final Duration RECENT = Duration.ofSeconds(30);

    /** The circuits on which a limit has rejected a call, and those on which one that only observes was exceeded. */
    public record Counts(long rejecting, long observing) {}

    private final Sql sql;
    private final Clock clock;

    RateLimitedCircuits(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public Counts count() {
        return sql.query(Counts.class, """
                select count(distinct (service, endpoint)) filter (where (counts ->> 'rejected-rate-limit')::bigint > 0) as rejecting,
                       count(distinct (service, endpoint)) filter (where (counts ->> 'over-rate-limit')::bigint > 0) as observing
                from traffic where time > ?
                """, clock.instant().minus(RECENT)).get(0);
    }
}
