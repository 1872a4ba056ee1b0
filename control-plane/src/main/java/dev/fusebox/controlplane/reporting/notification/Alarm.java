package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.reporting.circuit.Circuit;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A circuit that has opened lately, or has kept failing without opening.
 *
 * @param since when its first breaker left closed, or its calls began to fail
 * @param entered when it entered its phase
 * @param wellSince from when it has been well without a break, or null if it is not
 * @param toldOpen how many were open when it was last told of
 * @param relapses how often it has gone wrong again soon after recovering
 * @param failing the calls that raised it, or null if a breaker did
 * @param observed whether that breaker only observes
 */
record Alarm(
        CircuitName circuit,
        Phase phase,
        Instant since,
        Instant entered,
        @Nullable Instant wellSince,
        int mostOpen,
        int toldOpen,
        int instances,
        int relapses,
        CallHealth.@Nullable Failing failing,
        boolean observed) {

    /** What raised it. Each is news after those before it, and not the other way round. */
    enum Cause {
        OBSERVED,
        FAILING,
        OPENED
    }

    enum Phase {
        UNTOLD,
        TOLD,
        RECOVERED
    }

    static Alarm forOpening(CircuitInstances circuit, Instant now, int relapses) {
        Instant since = Objects.requireNonNullElse(circuit.since(), now);
        return new Alarm(
                circuit.name(), Phase.UNTOLD, since, now, null, 0, 0, 0, relapses, null, circuit.observeOnly());
    }

    static Alarm forFailing(CircuitName circuit, CallHealth.Failing failing, Instant now, int relapses) {
        return new Alarm(circuit, Phase.UNTOLD, failing.since(), now, null, 0, 0, 0, relapses, failing, false);
    }

    Cause cause() {
        return failing != null ? Cause.FAILING : observed ? Cause.OBSERVED : Cause.OPENED;
    }

    boolean hasOpened() {
        return failing == null;
    }

    /** The circuit is null if it is gone. */
    Alarm seeing(@Nullable CircuitInstances seen, CallHealth health, Instant now) {
        int open = seen != null && hasOpened()
                ? seen.instances().open() + seen.instances().halfOpen()
                : 0;
        return new Alarm(
                circuit,
                phase,
                since,
                entered,
                isWell(seen, health) ? Objects.requireNonNullElse(wellSince, now) : null,
                Math.max(mostOpen, open),
                toldOpen,
                Math.max(instances, seen == null ? 0 : seen.instances().total()),
                relapses,
                failing,
                observed);
    }

    Alarm entering(Phase next, Instant now) {
        return new Alarm(
                circuit,
                next,
                since,
                now,
                wellSince,
                mostOpen,
                next == Phase.TOLD ? mostOpen : toldOpen,
                instances,
                relapses,
                failing,
                observed);
    }

    /** Whether twice as many instances are open as when it was told of, or all. */
    boolean hasSpread() {
        return mostOpen > toldOpen && (mostOpen >= 2 * toldOpen || mostOpen == instances);
    }

    /**
     * Only good calls end an alarm that bad calls raised. A circuit that opened has not recovered while it is gone, out of
     * reach or forced open, or its calls still keep failing.
     */
    private boolean isWell(@Nullable CircuitInstances seen, CallHealth health) {
        if (!hasOpened()) {
            return health.isHealthy(circuit);
        }
        if (seen == null || health.failing().containsKey(circuit)) {
            return false;
        }
        Circuit.StateCounts counts = seen.instances();
        return seen.since() == null
                && seen.lostWhileTripped() == 0
                && counts.forcedOpen() == 0
                && counts.unknown() < counts.total();
    }
}
