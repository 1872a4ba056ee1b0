package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.PoolRules;

/** One instance's latest report on a circuit, and when it came. */
record Caller(Instance instance, CircuitReport report, PoolRules rules, long sentAt, long heardAt) {
    /** An instance that has said nothing for this long is forgotten. */
    static final long FORGOTTEN = 3_600_000;

    long idle(long now) {
        return report.idle() == CircuitReport.NEVER ? Long.MAX_VALUE : report.idle() + now - heardAt;
    }

    boolean calledWithin(long millis, long now) {
        return idle(now) <= millis;
    }

    /** Whether it counts for or against a trip. A success does so for longer, so that a few sick ones never outvote quiet ones. */
    boolean counts(long now) {
        return calledWithin(isFailing() ? rules.windowMillis() + LeaseTerms.ACTIVE_FOR : FORGOTTEN, now);
    }

    /** One that is open only because the fleet was says nothing of the dependency. */
    boolean isFailing() {
        return report.isFailing() && !report.following();
    }

    long failingSince() {
        return heardAt - report.failingFor();
    }

    boolean hasSeen(long term, long number) {
        FleetVerdict seen = report.seen();
        return seen != null && seen.term() == term && seen.number() >= number;
    }

    /** A guess at the time until its next call: the sooner the busier it is, and the later the longer one is overdue. */
    long nextCallIn(long now) {
        return Math.abs(idle(now) - report.gap());
    }
}
