package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.reporting.circuit.Ownership;
import dev.fusebox.controlplane.reporting.history.Event;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.controlplane.reporting.notification.Message.NotifiedCircuit;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the message about some alarms of one dependency. */
@Singleton
class CircuitMessages {
    private static final int CIRCUITS_LISTED = 50;

    private final Outbox outbox;
    private final Timeline timeline;
    private final Catalogs catalogs;
    private final Clock clock;

    CircuitMessages(Outbox outbox, Timeline timeline, Catalogs catalogs, Clock clock) {
        this.outbox = outbox;
        this.timeline = timeline;
        this.catalogs = catalogs;
        this.clock = clock;
    }

    Message of(
            MessageType type,
            String dependency,
            List<Alarm> alarms,
            BiFunction<String, List<NotifiedCircuit>, String> wording) {
        PolicyIndex saved = catalogs.latest().savedPolicies();
        return write(type, dependency, alarms, wording, circuit -> Ownership.of(circuit, saved));
    }

    /** Here a caller's own policy gives the owner or the runbook only if no policy for every service does. */
    Message forDependencyOwner(
            MessageType type,
            String dependency,
            List<Alarm> alarms,
            BiFunction<String, List<NotifiedCircuit>, String> wording) {
        PolicyIndex saved = catalogs.latest().savedPolicies();
        Ownership ofAny = alarms.stream()
                .map(alarm -> Ownership.fleetWide(alarm.circuit(), saved))
                .reduce(new Ownership(null, null), Ownership::or);
        return write(
                type,
                dependency,
                alarms,
                wording,
                circuit -> Ownership.fleetWide(circuit, saved).or(ofAny).or(Ownership.of(circuit, saved)));
    }

    private Message write(
            MessageType type,
            String dependency,
            List<Alarm> alarms,
            BiFunction<String, List<NotifiedCircuit>, String> wording,
            Function<CircuitName, Ownership> ownership) {
        Map<CircuitName, Event> trips = timeline
                .trips(alarms.stream()
                        .limit(CIRCUITS_LISTED)
                        .filter(Alarm::hasOpened)
                        .map(Alarm::trouble)
                        .toList())
                .stream()
                .collect(Collectors.toMap(CircuitName::of, trip -> trip));
        List<NotifiedCircuit> circuits = alarms.stream()
                .map(alarm -> describe(alarm, trips.get(alarm.circuit()), ownership.apply(alarm.circuit())))
                .toList();
        return new Message(
                type,
                clock.instant(),
                wording.apply(dependency, circuits) + MessageWording.owners(circuits),
                outbox.environment(),
                dependency,
                circuits.stream().limit(CIRCUITS_LISTED).toList(),
                null,
                null);
    }

    private static NotifiedCircuit describe(Alarm alarm, @Nullable Event trip, Ownership ownership) {
        CallHealth.Failing failing = alarm.failing();
        return new NotifiedCircuit(
                alarm.circuit().service(),
                alarm.circuit().endpoint(),
                alarm.since(),
                alarm.mostOpen(),
                alarm.instances(),
                trip == null ? null : trip.evidence(),
                failing == null ? null : failing.calls(),
                failing == null ? null : failing.failures(),
                alarm.observed() ? Boolean.TRUE : null,
                ownership.owner(),
                ownership.runbook());
    }
}
