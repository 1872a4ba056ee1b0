package dev.fusebox.controlplane.reporting.traffic;

import com.google.common.collect.Lists;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Adds reports up into minutes, and minutes into hours, one at a time. A replica takes a tier for a while so that no other
 * repeats its work. If it dies, the next starts that minute or hour again, and the rows that are there already stay.
 */
@Startup
@Singleton
class Rollups {
    /** For rows that were stamped within a minute, and are still on their way to the database. */
    private static final Duration GRACE = Duration.ofSeconds(20);

    static final int CIRCUITS_AT_ONCE = 200;

    record Progress(Instant through) {}

    private final TrafficTables tables;
    private final StaleSums stale;
    private final Sql sql;
    private final Clock clock;
    private final ScheduledJob job;

    Rollups(TrafficTables tables, StaleSums stale, Sql sql, Clock clock, JobScheduler jobs) {
        this.tables = tables;
        this.stale = stale;
        this.sql = sql;
        this.clock = clock;
        this.job = jobs.addPostponable("add up traffic", Duration.ofSeconds(10), this::advance);
    }

    /** Up to when the tier has everything. */
    Instant through(Tier tier) {
        if (tier == Tier.REPORTS) {
            return clock.instant();
        }
        return sql.query(Progress.class, "select through from traffic_rollup where tier = ?", Choices.word(tier))
                .get(0)
                .through();
    }

    /** Returns whether there was anything to do. */
    boolean advance(Tier tier) {
        Instant ready = tier == Tier.MINUTE ? clock.instant().minus(GRACE) : through(tier.finer());
        Instant limit = ready.truncatedTo(tier.unit);
        List<Progress> taken = sql.query(Progress.class, """
                update traffic_rollup set taken_until = now() + interval '2 minutes'
                where tier = ? and through < ? and taken_until < now() returning through
                """, Choices.word(tier), limit);
        for (Progress progress : taken) {
            Instant end = tables.firstAfter(tier.finer(), progress.through())
                    .map(tier::endOf)
                    .filter(next -> next.isBefore(limit))
                    .orElse(limit);
            // A late report may have come meanwhile for an earlier one, which is then stale.
            addUp(tier, end.minus(1, tier.unit), end);
            sql.update(
                    "update traffic_rollup set through = greatest(through, ?), taken_until = 'epoch' where tier = ?",
                    end,
                    Choices.word(tier));
        }
        return !taken.isEmpty();
    }

    private void advance() {
        if (advance(Tier.MINUTE) || stale.redo(Tier.MINUTE) || advance(Tier.HOUR) || stale.redo(Tier.HOUR)) {
            job.nudge();
        }
    }

    private void addUp(Tier tier, Instant after, Instant through) {
        List<CircuitName> circuits = tables.circuits(tier.finer(), after, through);
        Lists.partition(circuits, CIRCUITS_AT_ONCE).forEach(some -> tables.addUp(tier, some, after, through));
    }
}
