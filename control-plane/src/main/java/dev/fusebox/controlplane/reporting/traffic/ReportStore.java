package dev.fusebox.controlplane.reporting.traffic;

import com.google.common.collect.Lists;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Report;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Stores a batch of reports in one transaction, leaving out those that are there already. */
@ApplicationScoped
class ReportStore {
    /** The reports that an older one would be added up with may have been pruned. */
    private static final Duration OLDEST = Wire.REPORTS_KEPT_FOR.plusMinutes(2);

    private static final int ROWS_PER_STATEMENT = 2000;

    /**
     * @param stored the numbered reports that are now in the database, or were before
     * @param rows how many rows the reports that came on time made
     * @param dropped how many gaps there were, and how often an endpoint's traffic was left out for good
     */
    record Result(List<QueuedReport> stored, int rows, int dropped) {}

    private final TrafficTables tables;
    private final ReportLedgers ledgers;
    private final StaleSums stale;
    private final Gaps gaps;
    private final DrillResults drills;
    private final Sql sql;
    private final Clock clock;

    ReportStore(
            TrafficTables tables,
            ReportLedgers ledgers,
            StaleSums stale,
            Gaps gaps,
            DrillResults drills,
            Sql sql,
            Clock clock) {
        this.tables = tables;
        this.ledgers = ledgers;
        this.stale = stale;
        this.gaps = gaps;
        this.drills = drills;
        this.sql = sql;
        this.clock = clock;
    }

    /** The reports at the front get the room first. */
    @Transactional
    Result write(List<QueuedReport> reports) {
        sql.rollBackIfAbandoned();
        sql.allowLongPauses();
        Map<UUID, ReportLedgers.Ledger> locked = ledgers.lock(reports.stream()
                .filter(QueuedReport::isNumbered)
                .map(report -> report.reporter().startId())
                .collect(Collectors.toSet()));
        Instant now = clock.instant();
        RowBatch batch = new RowBatch(now);
        List<Gaps.Lost> lost = new ArrayList<>();
        List<QueuedReport> stored = new ArrayList<>();
        List<DrillResults.Reported> drilled = new ArrayList<>();
        int dropped = 0;
        for (QueuedReport queued : reports) {
            ReportLedgers.Ledger ledger =
                    queued.isNumbered() ? locked.get(queued.reporter().startId()) : null;
            if (ledger == null || !ledger.has(queued)) {
                Report report = queued.report();
                if (report.getLost() || queued.until().isBefore(now.minus(OLDEST))) {
                    lost.add(Gaps.Lost.of(queued, report.getIntervalMs()));
                } else if (!batch.add(queued, report)) {
                    dropped += ledger == null ? report.getEndpointsCount() : 0;
                    continue;
                } else {
                    DrillResults.in(report, queued.reporter().service()).forEach(drilled::add);
                }
            }
            if (ledger != null) {
                ledger.add(queued);
                stored.add(queued);
            }
        }
        List<TrafficRow> onTime = batch.onTimeRows();
        List<TrafficRow> late = batch.lateRows();
        insert(onTime);
        insert(late);
        stale.mark(late);
        gaps.record(lost);
        drills.add(drilled);
        ledgers.save(locked.values());
        return new Result(stored, onTime.size(), dropped + batch.dropped() + lost.size());
    }

    private void insert(List<TrafficRow> rows) {
        Lists.partition(rows, ROWS_PER_STATEMENT).forEach(some -> tables.insert(Tier.REPORTS, some));
    }
}
