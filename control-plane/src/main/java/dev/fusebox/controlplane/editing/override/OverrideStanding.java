package dev.fusebox.controlplane.editing.override;

import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What is left of an override once agents have ranked it against the others. */
public record OverrideStanding(
        OverrideState state,

        @Schema(description = "The overrides with another effect that take its calls: the strongest five.")
        List<UUID> outrankedBy,

        @Schema(description = "Which overrides win, and where, in sentences. Absent when it is in force.") @Nullable
        String detail) {

    static final OverrideStanding IN_FORCE = new OverrideStanding(OverrideState.IN_FORCE, List.of(), null);

    /** Whether all, some or none of the calls that it matches get what it orders. */
    public enum OverrideState {
        IN_FORCE,
        PARTLY_OUTRANKED,
        OUTRANKED
    }
}
