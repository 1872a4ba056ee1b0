package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.internal.format.Choices;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Writes a message as an event of PagerDuty's Events API v2. */
final class PagerDutyEvent {
    private static final int LONGEST_SUMMARY = 1024;

    private PagerDutyEvent() {}

    static Map<String, Object> of(Message message, String routingKey, Optional<String> link) {
        PagedIncident incident = Objects.requireNonNull(message.incident());
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("routing_key", routingKey);
        event.put("dedup_key", incident.key());
        event.put("event_action", incident.resolved() ? "resolve" : "trigger");
        if (!incident.resolved()) {
            event.put("payload", payload(message));
            event.put("client", "Fusebox");
            link.ifPresent(address -> event.put("client_url", address));
            message.fromCircuits(Message.NotifiedCircuit::runbook)
                    .ifPresent(address -> event.put("links", List.of(Map.of("href", address, "text", "Runbook"))));
        }
        return event;
    }

    /** The text names five circuits of each kind, so an event stays far below the limit of 512 KB. */
    private static Map<String, Object> payload(Message message) {
        Map<String, Object> payload = new LinkedHashMap<>();
        payload.put("summary", Payloads.cut(message.headline(), LONGEST_SUMMARY));
        payload.put("source", Objects.requireNonNullElse(message.dependency(), "fusebox"));
        payload.put("severity", message.type() == Message.MessageType.TEST ? "info" : "critical");
        payload.put("timestamp", message.time().truncatedTo(ChronoUnit.MILLIS).toString());
        payload.put("class", Choices.word(message.type()));
        message.fromCircuits(Message.NotifiedCircuit::owner).ifPresent(owner -> payload.put("group", owner));
        payload.put("custom_details", Map.of("details", message.text()));
        return payload;
    }
}
