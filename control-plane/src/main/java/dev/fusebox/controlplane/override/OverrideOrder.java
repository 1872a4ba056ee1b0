package dev.fusebox.controlplane.override;

import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An operator's override. */
public record OverrideOrder(
        UUID id,
        OverrideAction action,
        String endpoint,
        @Nullable String service,
        @Nullable String instance,

        @Schema(description = "Absent when it takes every call.") @Nullable
        Double percent,

        String reason,
        String author,
        Instant createdAt,

        @Schema(description = "Absent when it never ends by itself.") @Nullable
        Instant expiresAt,

        long createdRevision,

        @Schema(description = "The revision of its last change.")
        long revision) {

    public Scope scope() {
        return new Scope(endpoint, service, instance);
    }

    public boolean expiredBy(Instant now) {
        return expiresAt != null && !expiresAt.isAfter(now);
    }
}
