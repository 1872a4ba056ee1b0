package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.reporting.history.Evidence;
import java.time.Instant;
import java.util.List;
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
        @Nullable OverrideOrder override) {

    /** What happened. */
    public enum MessageType {
        CIRCUIT_OPENED,
        CIRCUIT_WOULD_OPEN,
        CIRCUIT_FAILING,
        CIRCUIT_RECOVERED,
        OVERRIDE_STARTED,
        OVERRIDE_ENDING,
        OVERRIDE_ENDED,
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
            Boolean observeOnly) {}
}
