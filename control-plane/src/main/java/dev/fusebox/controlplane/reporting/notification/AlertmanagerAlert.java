package dev.fusebox.controlplane.reporting.notification;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Writes a message as an alert of Alertmanager's API v2. Its labels identify it, so whatever changes is an annotation. */
final class AlertmanagerAlert {
    /** From each sending. It outlasts a restart or an upgrade of every replica, which must not pass for a recovery. */
    private static final Duration LIFE = Duration.ofMinutes(15);

    /** Longer than the 30 s that Alertmanager waits by default before it tells anyone. */
    private static final Duration LIFE_OF_A_TEST = Duration.ofMinutes(2);

    private AlertmanagerAlert() {}

    static Map<String, Object> of(Message message, Optional<String> link, Instant now) {
        PagedIncident incident = Objects.requireNonNull(message.incident());
        Map<String, String> annotations =
                new TreeMap<>(Map.of("summary", message.headline(), "description", message.text()));
        message.fromCircuits(Message.NotifiedCircuit::runbook)
                .ifPresent(address -> annotations.put("runbook_url", address));
        Map<String, Object> alert = new LinkedHashMap<>();
        alert.put("labels", labels(message, incident));
        alert.put("annotations", annotations);
        alert.put("startsAt", incident.since().toString());
        alert.put(
                "endsAt",
                Collections.max(List.of(incident.since(), end(message, incident, now)))
                        .toString());
        link.ifPresent(address -> alert.put("generatorURL", address));
        return alert;
    }

    private static Map<String, String> labels(Message message, PagedIncident incident) {
        boolean test = message.type() == Message.MessageType.TEST;
        Map<String, String> labels = new TreeMap<>();
        labels.put("alertname", test ? "FuseboxTest" : "FuseboxDependencyFailing");
        labels.put("severity", test ? "info" : "critical");
        labels.compute("dependency", (name, none) -> message.dependency());
        labels.compute("environment", (name, none) -> message.environment());
        labels.compute("owner", (name, none) -> incident.owner());
        labels.compute(
                "services", (name, none) -> incident.services() == null ? null : String.join(",", incident.services()));
        return labels;
    }

    /** A recovery is dated from before it settled. An end that Alertmanager's clock has not reached yet would be ignored. */
    private static Instant end(Message message, PagedIncident incident, Instant now) {
        if (incident.resolved()) {
            return message.time().minus(AlarmThrottle.SETTLING);
        }
        return now.plus(message.type() == Message.MessageType.TEST ? LIFE_OF_A_TEST : LIFE);
    }
}
