package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.Wire;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/** Which reports of each agent are stored. It changes in the transaction that stores them, so each counts once on any replica. */
@Singleton
class ReportLedgers {
    record Row(UUID startId, long oldest, List<Long> stored) {}

    static final class Ledger {
        private final UUID startId;
        private final NavigableSet<Long> stored;
        private long oldest;

        private Ledger(Row row) {
            startId = row.startId();
            stored = new TreeSet<>(row.stored());
            oldest = row.oldest();
        }

        /** A report below the oldest was stored, or else the agent has given it up and says so. */
        boolean has(QueuedReport report) {
            return report.number() < oldest || stored.contains(report.number());
        }

        void add(QueuedReport report) {
            stored.add(report.number());
            long claimed = Math.min(report.oldestNumber(), report.number());
            oldest = Math.max(oldest, Math.max(claimed, report.number() - 2L * Wire.REPORTS_KEPT));
        }

        private Row toRow() {
            return new Row(startId, oldest, List.copyOf(stored.tailSet(oldest)));
        }
    }

    private final Sql sql;

    ReportLedgers(Sql sql) {
        this.sql = sql;
    }

    /** They stay locked until the transaction ends. */
    Map<UUID, Ledger> lock(Set<UUID> startIds) {
        if (startIds.isEmpty()) {
            return Map.of();
        }
        return sql.query(Row.class, """
                insert into report_ledger (start_id, oldest, stored, used_at)
                select given::uuid, 0, '[]', now() from jsonb_array_elements_text(?::jsonb) as given order by 1
                on conflict (start_id) do update set used_at = excluded.used_at
                returning start_id as "startId", oldest, stored
                """, startIds).stream().collect(Collectors.toMap(Row::startId, Ledger::new));
    }

    void save(Collection<Ledger> ledgers) {
        if (!ledgers.isEmpty()) {
            sql.update("""
                    update report_ledger set oldest = given.oldest, stored = given.stored
                    from jsonb_to_recordset(?::jsonb) as given ("startId" uuid, oldest bigint, stored jsonb)
                    where start_id = given."startId"
                    """, ledgers.stream().map(Ledger::toRow).toList());
        }
    }

    /** Deletes some of those whose reports are far too old to be sent again, and returns how many. */
    int prune(int atMost) {
        return sql.update("""
                delete from report_ledger where start_id in (
                    select start_id from report_ledger where used_at < now() - interval '1 day' limit ? for update skip locked)
                """, atMost);
    }
}
