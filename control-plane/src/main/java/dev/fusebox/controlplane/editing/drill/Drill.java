package dev.fusebox.controlplane.editing.drill;

import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An override that injects failures or delays, and what has come of it. */
@Schema(
        description =
                "An override that injects failures or delays, and what has come of it. It is kept as long as traffic is.")
public record Drill(
        @Schema(description = "That of its override.") UUID id,
        OverrideAction action,
        String endpoint,
        @Nullable String service,
        @Nullable String instance,

        @Schema(description = "Absent when it hits every call.") @Nullable
        Double percent,

        @Nullable Long delayMillis,
        String reason,
        String author,
        Instant startedAt,
        @Schema(description = "When it will end, or did.") Instant endsAt,
        boolean active,

        @Schema(description = "The calls with an attempt that it hit.")
        long calls,

        @Schema(
                description =
                        "Those of them that failed because of it. A retry saved the others, or they were only slower.")
        long failed,

        @Schema(description = "Those of the failed that a guard's fallback served.")
        long fallbacks) {

    /** What a drill has done to one circuit. */
    public record DrillResult(String service, String endpoint, long calls, long failed, long fallbacks) {}

    Scope scope() {
        return new Scope(endpoint, service, instance);
    }
}
