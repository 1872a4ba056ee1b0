package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.reporting.history.Evidence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a notification says. A JSON target is sent this as it is, with the link added. */
public record Message(
        MessageType type,
        Instant time,

        @Schema(description = "One or more plain sentences.")
        String text,

        @Nullable String environment,
        @Nullable String dependency,
        @Schema(description = "The first fifty.") @Nullable List<NotifiedCircuit> circuits,
        @Nullable OverrideOrder override,

        @Schema(description = "Only for a target that pages.") @Nullable
        PagedIncident incident) {

    /** For one that is about neither circuits nor an override. */
    static Message plain(MessageType type, Instant time, String text, @Nullable String environment) {
        return new Message(type, time, text, environment, null, null, null, null);
    }

    Message forIncident(PagedIncident paged) {
        return new Message(type, time, text, environment, dependency, circuits, override, paged);
    }

    /** That of the first circuit which has one. */
    Optional<String> fromCircuits(Function<NotifiedCircuit, @Nullable String> field) {
        return Stream.ofNullable(circuits)
                .flatMap(List::stream)
                .flatMap(circuit -> Stream.ofNullable(field.apply(circuit)))
                .findFirst();
    }

    /** The first line, as the title of an incident. */
    String headline() {
        return textWithEnvironment().lines().findFirst().orElse("");
    }

    String textWithEnvironment() {
        return (environment == null ? "" : "[" + environment + "] ") + text;
    }

    /** What happened. */
    public enum MessageType {
        CIRCUIT_OPENED,
        CIRCUIT_WOULD_OPEN,
        CIRCUIT_FAILING,
        CIRCUIT_RECOVERED,
        OVERRIDE_STARTED,
        OVERRIDE_ENDING,
        OVERRIDE_ENDED,
        CHANGE_REQUESTED,
        TEST
    }

    /** A circuit that opened, keeps failing or recovered. */
    public record NotifiedCircuit(
            String service,
            String endpoint,
            Instant since,

            @Schema(description = "The most that were open or half-open at once.")
            int openInstances,

            int instances,
            @Nullable Evidence evidence,

            @Schema(description = "Only for one that kept failing and did not open: the calls that it was judged by.")
            @Nullable
            Long calls,

            @Schema(description = "Those of them that failed, or found the bulkhead full.") @Nullable
            Long failures,

            @Schema(description = "Only for one whose breaker observes, and so rejected nothing.") @Nullable
            Boolean observeOnly,

            @Nullable String owner,
            @Nullable String runbook) {}
}
