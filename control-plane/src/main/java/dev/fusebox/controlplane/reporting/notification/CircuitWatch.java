package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.controlplane.reporting.notification.Message.NotifiedCircuit;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Queues the messages about circuits. What has been said is stored with them, so any replica can take the next look. */
@ApplicationScoped
class CircuitWatch {
    /** "alarms" in ASCII. */
    private static final long LOCK = 0x616c61726d73L;

    record Lock(boolean taken) {}

    record Stored(Alarm alarm) {}

    private final Outbox outbox;
    private final CircuitMessages messages;

    private final Incidents incidents;
    private final Sql sql;
    private final Clock clock;

    CircuitWatch(Outbox outbox, CircuitMessages messages, Incidents incidents, Sql sql, Clock clock) {
        this.outbox = outbox;
        this.messages = messages;

        this.incidents = incidents;
        this.sql = sql;
        this.clock = clock;
    }

    @Transactional
    void look(List<Subscription> targets, List<CircuitInstances> circuits, CallHealth health) {
        sql.rollBackIfAbandoned();
        if (!sql.query(Lock.class, "select pg_try_advisory_xact_lock(?) as taken", LOCK)
                .get(0)
                .taken()) {
            return;
        }
        Instant now = clock.instant();
        List<Alarm> before = sql.query(Stored.class, "select alarm from alarm order by service, endpoint").stream()
                .map(Stored::alarm)
                .toList();
        Map<String, List<Alarm>> alarms = before.stream()
                .collect(Collectors.groupingBy(alarm -> alarm.circuit().dependency()));
        Map<String, List<CircuitInstances>> seen = circuits.stream()
                .collect(Collectors.groupingBy(circuit -> circuit.name().dependency()));
        Map<String, List<CircuitName>> failing =
                health.failing().keySet().stream().collect(Collectors.groupingBy(CircuitName::dependency));
        Set<String> dependencies = new HashSet<>(alarms.keySet());
        dependencies.addAll(failing.keySet());
        circuits.stream()
                .filter(circuit -> circuit.instances().open() > 0)
                .forEach(circuit -> dependencies.add(circuit.name().dependency()));
        List<Alarm> after = new ArrayList<>();
        for (String dependency : dependencies) {
            List<CircuitInstances> own = seen.getOrDefault(dependency, List.of());
            AlarmThrottle throttle = new AlarmThrottle(
                    alarms.getOrDefault(dependency, List.of()),
                    own,
                    failing.getOrDefault(dependency, List.of()),
                    health,
                    now);
            tell(targets, MessageType.CIRCUIT_OPENED, dependency, throttle.takeOpened(), MessageWording::opened);
            tell(
                    targets,
                    MessageType.CIRCUIT_WOULD_OPEN,
                    dependency,
                    throttle.takeObserved(),
                    MessageWording::wouldOpen);
            tell(
                    targets,
                    MessageType.CIRCUIT_FAILING,
                    dependency,
                    throttle.takeFailing(),
                    (name, told) -> MessageWording.failing(name, told, own));
            tell(
                    targets,
                    MessageType.CIRCUIT_RECOVERED,
                    dependency,
                    throttle.takeRecovered(),
                    MessageWording::recovered);
            after.addAll(throttle.alarms());
        }
        store(Set.copyOf(before), Set.copyOf(after));
        incidents.update(
                targets, after.stream().filter(alarm -> !alarm.isLongGone(now)).toList(), seen);
    }

    /** Each target is told only of its own circuits. */
    private void tell(
            List<Subscription> targets,
            MessageType type,
            String dependency,
            List<Alarm> alarms,
            BiFunction<String, List<NotifiedCircuit>, String> wording) {
        if (alarms.isEmpty()) {
            return;
        }

        Map<List<Alarm>, List<UUID>> audiences = targets.stream()
                .filter(target -> !target.format().pages() && target.takes(type))
                .collect(Collectors.groupingBy(
                        target -> alarms.stream()
                                .filter(alarm -> target.covers(alarm.circuit()))
                                .toList(),
                        Collectors.mapping(Subscription::target, Collectors.toList())));
        audiences.remove(List.of());
        audiences.forEach((own, audience) ->
                outbox.add(audience, UUID.randomUUID().toString(), messages.of(type, dependency, own, wording)));
    }

    private void store(Set<Alarm> before, Set<Alarm> after) {
        if (before.equals(after)) {
            return;
        }
        sql.update(
                """
                delete from alarm where (service, endpoint) in
                    (select * from jsonb_to_recordset(?::jsonb) as given (service text, endpoint text))
                """,
                before.stream()
                        .filter(alarm -> !after.contains(alarm))
                        .map(Alarm::circuit)
                        .toList());
        sql.update("""
                insert into alarm (service, endpoint, alarm)
                select value #>> '{circuit,service}', value #>> '{circuit,endpoint}', value from jsonb_array_elements(?::jsonb)
                """, after.stream().filter(alarm -> !before.contains(alarm)).toList());
    }
}
