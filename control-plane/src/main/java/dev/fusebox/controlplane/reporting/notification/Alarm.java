package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.time.Duration;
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
 * @param observed whether its breaker only observes. For one that calls raised, as a reachable instance last said
 * @param goneSince from when no reachable instance has had it, or null if one has. After a long absence it stays until the
 *     circuit is in trouble again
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
        boolean observed,
        @Nullable Instant goneSince) {
    /** Longer than a deploy or a restart takes. */
    static final Duration LONG_ABSENCE = Duration.ofMinutes(15);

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
                circuit.name(), Phase.UNTOLD, since, now, null, 0, 0, 0, relapses, null, circuit.observeOnly(), null);
    }

    static Alarm forFailing(
            CircuitName circuit, CallHealth.Failing failing, Instant now, int relapses, boolean observed) {
        return new Alarm(circuit, Phase.UNTOLD, failing.since(), now, null, 0, 0, 0, relapses, failing, observed, null);
    }

    Cause cause() {
        return failing != null ? Cause.FAILING : observed ? Cause.OBSERVED : Cause.OPENED;
    }

    Timeline.Trouble trouble() {
        return new Timeline.Trouble(circuit.service(), circuit.endpoint(), since);
    }

    boolean hasOpened() {
        return failing == null;
    }

    /** Such an alarm is in no incident. */
    boolean isLongGone(Instant now) {
        return goneSince != null && !goneSince.plus(LONG_ABSENCE).isAfter(now);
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
                (!hasOpened() && seen != null && isReachable(seen)) ? seen.observeOnly() : observed,
                absence(seen, health, now));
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
                observed,
                goneSince);
    }

    /** Whether twice as many instances are open as when it was told of, or all. */
    boolean hasSpread() {
        return mostOpen > toldOpen && (mostOpen >= 2 * toldOpen || mostOpen == instances);
    }

    /** A circuit that comes back well must not page while its recovery settles. */
    private @Nullable Instant absence(@Nullable CircuitInstances seen, CallHealth health, Instant now) {
        if (seen == null || !isReachable(seen)) {
            return Objects.requireNonNullElse(goneSince, now);
        }
        boolean inTrouble = seen.instances().open() > 0 || health.hasJustFailed(circuit);
        return isLongGone(now) && !inTrouble ? goneSince : null;
    }

    private static boolean isReachable(CircuitInstances seen) {
        return seen.instances().unknown() < seen.instances().total();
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
        return seen.since() == null
                && seen.lostWhileTripped() == 0
                && seen.instances().forcedOpen() == 0
                && isReachable(seen);
    }
}
