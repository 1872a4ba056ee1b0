package dev.fusebox.controlplane.access;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A token, without its secret. */
public record Token(
        UUID id,
        String name,
        Role role,

        @Schema(description = "The only ones that it may change or report for. Absent for all.") @Nullable
        List<String> services,

        @Schema(description = "Absent for the two that a server starts with.") @Nullable
        String createdBy,

        Instant createdAt,

        @Schema(description = "Absent if it never expires.") @Nullable
        Instant expiresAt,

        @Schema(description = "To within about ten seconds. Absent if never.") @Nullable
        Instant lastUsedAt) {

    boolean expiredBy(Instant now) {
        return expiresAt != null && !expiresAt.isAfter(now);
    }
}
