package dev.fusebox.internal.fleet;

import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;

/** A verdict, and the agent's uptime in milliseconds when it came. */
record HeardVerdict(FleetVerdict verdict, long at) {
    boolean hasLapsed(long now) {
        return now - at >= LeaseTerms.VERDICT_LASTS;
    }

    FleetVerdict asOf(long now) {
        return verdict.after(now - at);
    }

    boolean overtakes(FleetVerdict other) {
        return verdict.term() == other.term() && verdict.number() > other.number();
    }
}
