package dev.fusebox.controlplane.reporting.notification;

import com.google.common.collect.Sets;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.notification.Alarm.Phase;
import dev.fusebox.controlplane.reporting.notification.IncidentRows.Member;
import dev.fusebox.controlplane.reporting.notification.IncidentRows.Open;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import io.quarkus.runtime.util.HashUtil;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one incident open at each target that pages, for each dependency in trouble. It compares the alarms with what the
 * target was last told, so it needs no memory: any replica can go on, and a new target hears of trouble that is under way.
 *
 * <p>A circuit joins when its alarm is told of, unless its breaker only observes. It stays until it recovers, or is long gone.
 */
@Singleton
class Incidents {
    private final IncidentRows rows;
    private final CircuitMessages messages;

    Incidents(IncidentRows rows, CircuitMessages messages) {
        this.rows = rows;
        this.messages = messages;
    }

    /** The caller holds the lock of the alarms. The circuits are by dependency. */
    void update(List<Subscription> targets, List<Alarm> alarms, Map<String, List<CircuitInstances>> circuits) {
        List<Subscription> paging =
                targets.stream().filter(target -> target.format().pages()).toList();
        if (paging.isEmpty()) {
            return;
        }
        Map<String, List<Alarm>> byDependency = alarms.stream()
                .collect(Collectors.groupingBy(alarm -> alarm.circuit().dependency()));
        List<Open> all = rows.all();
        for (Subscription target : paging) {
            Map<String, Open> open = all.stream()
                    .filter(incident -> incident.target().equals(target.target()))
                    .collect(Collectors.toMap(Open::dependency, incident -> incident));
            for (String dependency : Sets.union(open.keySet(), byDependency.keySet())) {
                update(
                        target,
                        dependency,
                        open.get(dependency),
                        byDependency.getOrDefault(dependency, List.of()),
                        circuits.getOrDefault(dependency, List.of()));
            }
        }
        rows.forgetResolved();
        rows.requeue();
    }

    private void update(
            Subscription target,
            String dependency,
            @Nullable Open open,
            List<Alarm> alarms,
            List<CircuitInstances> circuits) {
        Set<CircuitName> joined = open == null ? Set.of() : open.circuits();
        Map<Boolean, List<Alarm>> isIn =
                alarms.stream().collect(Collectors.partitioningBy(alarm -> joined.contains(alarm.circuit())));
        List<Alarm> former = isIn.getOrDefault(true, List.of());
        List<Alarm> members = Stream.concat(
                        former.stream().filter(alarm -> alarm.phase() != Phase.RECOVERED),
                        joining(target, isIn.getOrDefault(false, List.of()), circuits))
                .toList();
        if (members.isEmpty()) {
            if (open != null) {
                rows.resolve(
                        open, messages.of(MessageType.CIRCUIT_RECOVERED, dependency, former, MessageWording::resolved));
            }
            return;
        }
        Set<Member> now = members.stream().map(Member::of).collect(Collectors.toSet());
        boolean gathering = members.stream().anyMatch(alarm -> alarm.phase() == Phase.UNTOLD);
        if (open == null || !(gathering || now.equals(open.members()))) {
            MessageType type = members.stream().anyMatch(Alarm::hasOpened)
                    ? MessageType.CIRCUIT_OPENED
                    : MessageType.CIRCUIT_FAILING;
            BiFunction<String, List<Message.NotifiedCircuit>, String> wording =
                    (name, told) -> MessageWording.incident(name, told, circuits);
            Message message = isAboutAllCallers(target, members)
                    ? messages.forDependencyOwner(type, dependency, members, wording)
                    : messages.of(type, dependency, members, wording);
            PagedIncident paged = open == null ? begin(target, dependency, members, message) : open.paged();
            rows.trigger(new Open(target.target(), dependency, paged, now), message);
        }
    }

    private Stream<Alarm> joining(Subscription target, List<Alarm> alarms, List<CircuitInstances> circuits) {
        Set<CircuitName> observing = circuits.stream()
                .filter(CircuitInstances::observeOnly)
                .map(CircuitInstances::name)
                .collect(Collectors.toSet());
        return alarms.stream()
                .filter(alarm -> alarm.phase() == Phase.TOLD && target.covers(alarm.circuit()))
                .filter(alarm -> !alarm.observed() && !observing.contains(alarm.circuit()))
                .filter(alarm ->
                        target.takes(alarm.hasOpened() ? MessageType.CIRCUIT_OPENED : MessageType.CIRCUIT_FAILING));
    }

    private static boolean isAboutAllCallers(Subscription target, List<Alarm> members) {
        return target.coversAllCallers(members.get(0).circuit().endpoint());
    }

    /** The key follows from what the incident is about, so a target that is added again, or a restored database, finds the same one. */
    private static PagedIncident begin(Subscription target, String dependency, List<Alarm> members, Message message) {
        List<String> services = isAboutAllCallers(target, members)
                ? null
                : target.services().stream().sorted().toList();
        return new PagedIncident(
                "fusebox-" + HashUtil.sha256(message.environment() + "\n" + dependency + "\n" + services),
                members.stream()
                        .map(Alarm::since)
                        .min(Comparator.naturalOrder())
                        .orElseThrow(),
                message.fromCircuits(Message.NotifiedCircuit::owner).orElse(null),
                services,
                false);
    }
}
