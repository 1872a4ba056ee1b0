package dev.fusebox.internal.fleet;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerReading;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.FleetHold;
import dev.fusebox.internal.breaker.OutcomeHistory;
import dev.fusebox.internal.breaker.Outcomes;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.PoolRules;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reports on one breaker, and makes it follow the fleet's verdict. While its calls succeed, it reports only that it has some, once in
 * a long while. Times are the agent's uptime in milliseconds, unless they say otherwise. Not thread-safe.
 */
final class CircuitClient {
    private static final long ACTIVE_EVERY = LeaseTerms.ACTIVE_FOR * 2 / 5;
    private static final long FAILING_EVERY = 10_000;

    /** An instance that calls more often than this waits so long to see whether a single failure stays alone. */
    private static final long SINGLE_FAILURE_WAITS = 250;

    final Breaker breaker;
    final OutcomeHistory history;

    private final String endpoint;
    private final long origin;
    private PoolRules rules;
    private @Nullable HeardVerdict heard;
    private boolean verdictIsNew;
    private int resets;
    private long dismissedTrip;
    private long changesRead = -1;
    private boolean failureWaits;
    private @Nullable CircuitReport told;
    private long toldAt;
    private boolean owed;

    /** The origin is the clock's reading, in nanoseconds, at an uptime of 0. */
    CircuitClient(String endpoint, Breaker breaker, OutcomeHistory history, PoolRules rules, long origin, long nanos) {
        this.endpoint = endpoint;
        this.breaker = breaker;
        this.history = history;
        this.rules = rules;
        this.origin = origin;
        this.resets = breaker.read(nanos).resets();
    }

    void runUnder(PoolRules given) {
        owed |= told != null && !given.equals(rules);
        rules = given;
    }

    void owe() {
        owed = told != null;
    }

    void receive(HeardVerdict given, long nanos) {
        noteReset(breaker.read(nanos), nanos);
        heard = given;
        verdictIsNew = true;
        follow(breaker.read(nanos), nanos);
    }

    /** Null while there is nothing to say. */
    @Nullable
    CircuitReport next(long nanos) {
        long now = uptime(nanos);
        long idle = history.idle(nanos) == Long.MAX_VALUE ? CircuitReport.NEVER : millis(history.idle(nanos));
        boolean calledSince = idle != CircuitReport.NEVER && (told == null || now - idle > toldAt);
        long every = reportEvery(now);
        boolean timeIsUp = told == null ? calledSince : isTimeUp(told, calledSince, every, now);
        long changes = history.changes();
        if (changes == changesRead && !timeIsUp && !owed && !verdictIsNew && !failureWaits) {
            return null;
        }
        changesRead = changes;
        BreakerReading reading = breaker.read(nanos);
        if (reading.hold() == null || reading.state() != CircuitState.OPEN) {
            noteReset(reading, nanos);
            reading = follow(reading, nanos) ? breaker.read(nanos) : reading;
        }
        CircuitReport report = report(reading, idle, every > 0, now);
        boolean due = timeIsUp || owed || isNews(report, reading, every > 0);
        verdictIsNew = false;
        if (!due) {
            return null;
        }
        owed = false;
        failureWaits = false;
        told = report;
        toldAt = now;
        return report;
    }

    private boolean isTimeUp(CircuitReport before, boolean calledSince, long every, long now) {
        long silence = now - toldAt;
        return (calledSince && silence >= (every > 0 ? every : ACTIVE_EVERY))
                || (silence >= FAILING_EVERY && (before.isFailing() || before.following()));
    }

    /** While the decider asks for reports, a failure is no more urgent than a success, or it would see too many of them. */
    private boolean isNews(CircuitReport report, BreakerReading reading, boolean asked) {
        CircuitReport before = told != null ? told : CircuitReport.leaving(endpoint);
        FleetVerdict seen = report.seen();
        FleetVerdict seenBefore = before.seen();
        boolean firstAsked = asked && told != null && (seenBefore == null || seenBefore.reportEvery() == 0);
        boolean hasTrials = (seen != null && seen.trials() > 0) || (seenBefore != null && seenBefore.trials() > 0);
        boolean otherTrip = seen != null && told != null && (seenBefore == null || seenBefore.trip() != seen.trip());
        if ((verdictIsNew && (firstAsked || hasTrials || otherTrip))
                || report.following() != before.following()
                || !report.trials().equals(before.trials())) {
            return true;
        }
        failureWaits = false;
        if (report.isFailing() == before.isFailing() || (asked && reading.state() == CircuitState.CLOSED)) {
            return false;
        }
        FailingRun run = FailingRun.of(reading.recent(), rules);
        failureWaits = reading.state() == CircuitState.CLOSED
                && run != null
                && run.calls() <= 2
                && run.age() < SINGLE_FAILURE_WAITS
                && report.gap() < SINGLE_FAILURE_WAITS;
        return !failureWaits;
    }

    private CircuitReport report(BreakerReading reading, long idle, boolean asked, long now) {
        FailingRun run = FailingRun.of(reading.recent(), rules);
        long failingFor = run != null ? run.age() : CircuitReport.NEVER;
        if (run == null && reading.state() != CircuitState.CLOSED) {
            failingFor = reading.recent().stream()
                    .mapToLong(Outcomes::ageMillis)
                    .max()
                    .orElse(0);
        }
        boolean following = reading.hold() != null;
        return new CircuitReport(
                endpoint,
                rules,
                failingFor,
                idle,
                millis(history.gap()),
                !following && (asked || failingFor != CircuitReport.NEVER) ? reading.recent() : List.of(),
                heard != null && (following || !heard.hasLapsed(now)) ? heard.asOf(now) : null,
                following,
                reading.trials());
    }

    /** An operator's reset ranks above the trip that it meets. */
    private void noteReset(BreakerReading reading, long nanos) {
        if (reading.resets() != resets && heard != null && !heard.hasLapsed(uptime(nanos))) {
            dismissedTrip = heard.verdict().trip();
        }
        resets = reading.resets();
    }

    /** Returns whether it may have changed the breaker. */
    private boolean follow(BreakerReading reading, long nanos) {
        long now = uptime(nanos);
        if (heard == null || heard.hasLapsed(now) || reading.resets() != resets) {
            return false;
        }
        FleetVerdict verdict = heard.asOf(now);
        Evidence evidence = verdict.evidence();
        if (evidence == null) {
            breaker.closeWithFleet(verdict.trip(), nanos - nanos(verdict.age()));
            return reading.hold() != null;
        }
        boolean healthy = reading.state() == CircuitState.CLOSED
                && FailingRun.succeedsWithin(verdict.age(), reading.recent(), rules);
        if (healthy || verdict.trip() == dismissedTrip) {
            return false;
        }
        FleetHold hold = new FleetHold(
                verdict.trip(),
                verdict.round(),
                origin + nanos(heard.at() + LeaseTerms.VERDICT_LASTS),
                nanos + nanos(verdict.coolDownLeft()),
                verdict.trials());
        breaker.hold(hold, evidence, reading, nanos);
        return true;
    }

    private long reportEvery(long now) {
        return heard == null || heard.hasLapsed(now) ? 0 : heard.verdict().reportEvery();
    }

    private long uptime(long nanos) {
        return millis(nanos - origin);
    }

    private static long millis(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos);
    }

    private static long nanos(long millis) {
        return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), Long.MAX_VALUE / 4);
    }
}
