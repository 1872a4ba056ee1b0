package dev.fusebox.controlplane.override;

import dev.fusebox.controlplane.revision.Revision;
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
        Instant updatedAt,

        @Schema(description = "Absent when it never ends by itself.") @Nullable
        Instant expiresAt,

        long createdRevision,

        @Schema(description = "The revision of its last change.")
        long revision,

        @Schema(
                description =
                        "Only diverged agents have it, and its reason and author are lost. It can be released, but not changed.")
        boolean held) {

    public Scope scope() {
        return new Scope(endpoint, service, instance);
    }

    OverrideOrder revisedBy(Revision last) {
        return new OverrideOrder(
                id,
                action,
                endpoint,
                service,
                instance,
                percent,
                reason,
                author,
                createdAt,
                last.createdAt(),
                expiresAt,
                createdRevision,
                last.number(),
                held);
    }
}
