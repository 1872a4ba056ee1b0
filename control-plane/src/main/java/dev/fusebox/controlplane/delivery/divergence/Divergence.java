package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How what diverged agents hold differs from the database. What has been changed here since they were found is left out. */
public record Divergence(
        @Schema(description = "The services whose agents have sent what they hold.")
        List<String> services,

        List<PolicyDifference> policies,
        List<OverrideDifference> overrides,

        @Schema(
                description =
                        "The services whose token is limited, and whose word on the whole fleet differs and is left out. Name one in accept to take it.")
        List<String> notAccepted,

        @Schema(
                description =
                        "Give it to an adoption or a declaration, which is then refused if the differences have changed.")
        String reviewId,

        Progress progress) {

    /** A side that lacks it is absent. */
    public record PolicyDifference(
            String name,
            @Schema(ref = "Policy") @Nullable Map<String, Object> agents,
            @Schema(ref = "Policy") @Nullable Map<String, Object> database,

            @Schema(description = "The service whose agents say so.") @Nullable
            String accordingTo) {}

    /** A side that lacks it is absent. */
    public record OverrideDifference(
            UUID id,
            @Nullable Held agents,
            @Nullable Held database,

            @Schema(description = "The service whose agents say so.") @Nullable
            String accordingTo) {}
}
