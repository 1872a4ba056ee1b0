package dev.fusebox.controlplane.access.token;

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

        @Schema(
                description =
                        "The only ones that it may change or report for. Absent for all, and empty if it has only dependencies.")
        @Nullable
        List<String> services,

        @Schema(description = "It may override any calls to these, and write their policies that name no service.")
        @Nullable
        List<String> dependencies,

        @Schema(description = "Absent for those that a server has started with.") @Nullable
        String createdBy,

        Instant createdAt,

        @Schema(description = "Absent if it never expires.") @Nullable
        Instant expiresAt,

        @Schema(description = "To within about ten seconds. Absent if never.") @Nullable
        Instant lastUsedAt,

        @Schema(description = "It came from a backup or an earlier server, and changes nothing until it is confirmed.")
        boolean unconfirmed,

        @Schema(description = "The services whose agents are connected with it. Absent if none is.") @Nullable
        List<TokenUse> usedBy,

        @Schema(description = "Those of its services that no agent or policy names. Absent if there is none.") @Nullable
        List<String> unknownServices) {

    /** The instances of one service that are connected with a token. */
    public record TokenUse(String service, int instances) {}

    /** One that has just been made. */
    static Token of(
            String name,
            Role role,
            @Nullable Limits limits,
            @Nullable String createdBy,
            Instant now,
            @Nullable Instant expiresAt) {
        List<String> services = limits == null ? null : limits.services();
        List<String> dependencies = limits == null || limits.dependencies().isEmpty() ? null : limits.dependencies();
        return new Token(
                UUID.randomUUID(),
                name,
                role,
                services,
                dependencies,
                createdBy,
                now,
                expiresAt,
                null,
                false,
                null,
                null);
    }

    boolean expiredBy(Instant now) {
        return expiresAt != null && !expiresAt.isAfter(now);
    }
}
