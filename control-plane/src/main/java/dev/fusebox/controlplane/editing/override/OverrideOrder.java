package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.internal.policy.ForceOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.Optional;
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

        @Schema(description = "How long inject-delay holds a call back.") @Nullable
        Long delayMillis,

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
        boolean held,

        @Schema(
                description =
                        "How it ranks against the others. Given by the routes that list, start and change overrides.")
        @Nullable
        OverrideStanding standing) {

    public Scope scope() {
        return new Scope(endpoint, service, instance);
    }

    /** The percentage of its calls that it decides. */
    double share() {
        return percent == null ? 100 : percent;
    }

    /** Empty for any other action, which has no rival. */
    Optional<ForceOverride> asForce() {
        return action.isForce()
                ? Optional.of(new ForceOverride(id.toString(), action, share(), scope(), createdRevision))
                : Optional.empty();
    }

    OverrideOrder revisedBy(Revision last) {
        return with(last.createdAt(), last.number(), standing);
    }

    OverrideOrder withStanding(OverrideStanding ranked) {
        return with(updatedAt, revision, ranked);
    }

    private OverrideOrder with(Instant newUpdatedAt, long newRevision, @Nullable OverrideStanding newStanding) {
        return new OverrideOrder(
                id,
                action,
                endpoint,
                service,
                instance,
                percent,
                delayMillis,
                reason,
                author,
                createdAt,
                newUpdatedAt,
                expiresAt,
                createdRevision,
                newRevision,
                held,
                newStanding);
    }
}
