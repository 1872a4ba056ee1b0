package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.history.Event;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The whole fleet in a few figures, and what is broken. */
public record Overview(
        @Schema(description = "Circuits, by their worst instance.")
        Circuit.StateCounts circuits,

        @Schema(description = "Of the closed circuits, those whose calls are failing.")
        int failing,

        int services,
        double callsPerSecond,

        @Schema(description = "Of the calls that succeeded or failed. Absent if there were none.") @Nullable
        Double failurePercent,

        @Schema(description = "Of all calls. Absent if there were none.") @Nullable
        Double failedPercent,

        @Schema(description = "Of all calls. Absent if there were none.") @Nullable
        Double rejectedPercent,

        @Schema(description = "At most six: those that tripped, the earliest first, and then the others.")
        List<Incident> incidents,

        int incidentCount,

        @Schema(description = "The first 50 of all the dependencies in trouble, in the same order.")
        List<String> incidentDependencies) {

    /** A dependency, some of whose circuits are open, half-open, forced open or failing. */
    public record Incident(
            String dependency,

            @Schema(
                    description =
                            "When the first of its breakers left closed or, if none has, its calls began to fail.")
            @Nullable
            Instant since,

            @Schema(description = "The worst three.") List<Circuit> circuits,
            int circuitCount,

            @Schema(description = "The services that call it, well or not: the worst eight.")
            List<Link> callers,

            int callerCount,

            @Schema(description = "Whether every instance that calls it is forced open.")
            boolean stopped,

            @Schema(description = "The last change that reached those circuits in the half hour before.") @Nullable
            Event changeBefore) {}
}
