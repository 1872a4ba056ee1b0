package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.notification.Alarm.Cause;
import dev.fusebox.controlplane.reporting.notification.Alarm.Phase;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Decides, for one dependency at one moment, which of its circuits are worth a message. Openings are gathered for a few
 * seconds. A circuit has recovered only once it has stayed closed for a while, which doubles each time that it relapses, so
 * a flapping one is told of once. One that spreads to many more instances is told of again. One that keeps failing
 * is told of only if it has not opened, and its opening is still news. A breaker that only observes is the
 * least news of the three.
 */
final class AlarmThrottle {
    static final Duration GATHERING = Duration.ofSeconds(5);
    static final Duration BETWEEN_MESSAGES = Duration.ofSeconds(30);
    static final Duration SETTLING = Duration.ofSeconds(30);

    /** Those that have settled wait this long for the others, to be told of together. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final int MOST_DOUBLINGS = 5;
    private static final Duration MEMORY = Duration.ofMinutes(15);
    private static final Duration MEMORY_OF_THE_GONE = Duration.ofDays(1);

    private final Map<CircuitName, Alarm> alarms = new LinkedHashMap<>();
    private final Instant now;

    /** The circuits must include every open one, and each that has an alarm and still exists. */
    AlarmThrottle(
            List<Alarm> before,
            List<CircuitInstances> circuits,
            List<CircuitName> failing,
            CallHealth health,
            Instant now) {
        this.now = now;
        Map<CircuitName, CircuitInstances> seen =
                circuits.stream().collect(Collectors.toMap(CircuitInstances::name, circuit -> circuit));
        for (Alarm alarm : before) {
            boolean forgotten = alarm.phase() == Phase.RECOVERED
                    ? hasPassed(alarm.entered(), MEMORY)
                    : !seen.containsKey(alarm.circuit())
                            && alarm.isLongGone(now)
                            && hasPassed(alarm.entered(), MEMORY_OF_THE_GONE);
            if (!forgotten) {
                alarms.put(alarm.circuit(), alarm);
            }
        }
        for (CircuitInstances circuit : circuits) {
            Cause cause = circuit.observeOnly() ? Cause.OBSERVED : Cause.OPENED;
            if (circuit.instances().open() > 0 && isNews(circuit.name(), cause)) {
                alarms.put(circuit.name(), Alarm.forOpening(circuit, now, relapses(circuit.name())));
            }
        }
        for (CircuitName circuit : failing) {
            if (isNews(circuit, Cause.FAILING)) {
                CallHealth.Failing calls =
                        Objects.requireNonNull(health.failing().get(circuit));
                Alarm old = alarms.get(circuit);
                alarms.put(
                        circuit,
                        Alarm.forFailing(circuit, calls, now, relapses(circuit), old != null && old.observed()));
            }
        }
        alarms.replaceAll((circuit, alarm) -> alarm.seeing(seen.get(circuit), health, now));
    }

    List<Alarm> takeOpened() {
        move(
                in(Phase.TOLD).stream()
                        .filter(alarm -> alarm.cause() == Cause.OPENED
                                && alarm.hasSpread()
                                && hasPassed(alarm.entered(), BETWEEN_MESSAGES))
                        .toList(),
                Phase.UNTOLD);
        return takeUntold(Cause.OPENED);
    }

    List<Alarm> takeFailing() {
        return takeUntold(Cause.FAILING);
    }

    List<Alarm> takeObserved() {
        return takeUntold(Cause.OBSERVED);
    }

    List<Alarm> takeRecovered() {
        List<Alarm> told = in(Phase.TOLD);
        List<Alarm> settled =
                told.stream().filter(alarm -> hasSettled(alarm, Duration.ZERO)).toList();
        boolean due = settled.size() == told.size() || settled.stream().anyMatch(alarm -> hasSettled(alarm, PATIENCE));
        return due ? move(settled, Phase.RECOVERED) : List.of();
    }

    List<Alarm> alarms() {
        return List.copyOf(alarms.values());
    }

    private List<Alarm> takeUntold(Cause cause) {
        Predicate<Alarm> kind = alarm -> alarm.cause() == cause;
        List<Alarm> untold = in(Phase.UNTOLD).stream().filter(kind).toList();
        boolean due = untold.stream().anyMatch(alarm -> hasPassed(alarm.entered(), GATHERING))
                && in(Phase.TOLD).stream().filter(kind).allMatch(alarm -> hasPassed(alarm.entered(), BETWEEN_MESSAGES));
        return due ? move(untold, Phase.TOLD) : List.of();
    }

    private boolean isNews(CircuitName circuit, Cause cause) {
        Alarm alarm = alarms.get(circuit);
        return alarm == null
                || alarm.phase() == Phase.RECOVERED
                || alarm.cause().compareTo(cause) < 0;
    }

    /** For the alarm that is to replace the circuit's present one. */
    private int relapses(CircuitName circuit) {
        Alarm old = alarms.get(circuit);
        return old == null ? 0 : old.relapses() + (old.phase() == Phase.RECOVERED ? 1 : 0);
    }

    private boolean hasSettled(Alarm alarm, Duration more) {
        Duration settling = SETTLING.multipliedBy(1L << Math.min(alarm.relapses(), MOST_DOUBLINGS));
        return alarm.wellSince() != null && hasPassed(alarm.wellSince(), settling.plus(more));
    }

    private boolean hasPassed(Instant start, Duration time) {
        return !start.plus(time).isAfter(now);
    }

    private List<Alarm> in(Phase phase) {
        return alarms.values().stream().filter(alarm -> alarm.phase() == phase).toList();
    }

    private List<Alarm> move(List<Alarm> some, Phase phase) {
        some.forEach(alarm -> alarms.put(alarm.circuit(), alarm.entering(phase, now)));
        return some;
    }
}
