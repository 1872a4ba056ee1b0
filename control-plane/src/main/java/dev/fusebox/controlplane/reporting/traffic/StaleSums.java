package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/**
 * The minutes and hours that were added up before a late report came. A mark commits with the row that it stands for, and is
 * deleted before the rows are read. So a row is either in the new sum, or still has its mark.
 */
@ApplicationScoped
class StaleSums {
    record Mark(Instant until, String service, String endpoint) {
        CircuitName circuit() {
            return new CircuitName(service, endpoint);
        }
    }

    record Due(Instant until) {}

    private final TrafficTables tables;
    private final Sql sql;

    StaleSums(TrafficTables tables, Sql sql) {
        this.tables = tables;
        this.sql = sql;
    }

    /** In the transaction that writes these reports. */
    void mark(List<TrafficRow> late) {
        mark(
                Tier.MINUTE,
                late.stream()
                        .map(row -> new Mark(
                                row.time(), row.key().service(), row.key().endpoint()))
                        .toList());
    }

    /** Adds up some circuits' oldest stale minute or hour again. Returns whether there was one. */
    @Transactional
    boolean redo(Tier tier) {
        sql.rollBackIfAbandoned();
        sql.allowLongPauses();
        // The lock keeps other replicas out. What the tier has not reached waits, since it may be being added up right
        // now.
        List<Due> due = sql.query(Due.class, """
                select oldest.until from traffic_rollup,
                     lateral (select until from traffic_stale where tier = traffic_rollup.tier order by until limit 1) oldest
                where tier = ? and oldest.until <= through for update of traffic_rollup skip locked
                """, Choices.word(tier));
        for (Due one : due) {
            List<Mark> marks = take(tier, one.until());
            List<CircuitName> circuits = marks.stream().map(Mark::circuit).toList();
            Instant after = one.until().minus(1, tier.unit);
            tables.delete(tier, circuits, after, one.until());
            tables.addUp(tier, circuits, after, one.until());
            if (tier == Tier.MINUTE) {
                mark(Tier.HOUR, marks);
            }
        }
        return !due.isEmpty();
    }

    private List<Mark> take(Tier tier, Instant until) {
        return sql.query(Mark.class, """
                delete from traffic_stale where (tier, until, service, endpoint) in (
                    select distinct tier, until, service, endpoint from traffic_stale where tier = ? and until = ? limit ?)
                returning until, service, endpoint
                """, Choices.word(tier), until, Rollups.CIRCUITS_AT_ONCE).stream()
                .distinct()
                .toList();
    }

    private void mark(Tier tier, Collection<Mark> finer) {
        if (!finer.isEmpty()) {
            sql.update(
                    """
                    insert into traffic_stale (tier, until, service, endpoint)
                    select ?, * from jsonb_to_recordset(?::jsonb) as given (until timestamptz, service text, endpoint text)
                    """,
                    Choices.word(tier),
                    finer.stream()
                            .map(mark -> new Mark(tier.endOf(mark.until()), mark.service(), mark.endpoint()))
                            .distinct()
                            .toList());
        }
    }
}
