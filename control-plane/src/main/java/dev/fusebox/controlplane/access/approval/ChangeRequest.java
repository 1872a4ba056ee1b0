package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.internal.format.Choices;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A write of policies that waits for a second person, or did. */
@Schema(description = "A write of policies that waits for a second person, or did.")
public record ChangeRequest(
        long number,
        PolicyOperation.Kind kind,
        String summary,
        ChangeStatus status,
        String author,
        Instant createdAt,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,

        @Schema(description = "Why it was rejected.") @Nullable
        String reason,

        @Schema(description = "That its approval made.") @Nullable
        Long revision) {

    /** Only a pending one can be decided. */
    @Schema(
            description =
                    "outdated: a policy or the canary has changed since. expired: nobody decided within seven days.")
    public enum ChangeStatus {
        PENDING,
        APPROVED,
        REJECTED,
        OUTDATED,
        EXPIRED
    }

    /** Empty while it is pending. */
    Optional<String> whyClosed() {
        String subject = "Change request " + number;
        return switch (status) {
            case PENDING -> Optional.empty();
            case APPROVED, REJECTED ->
                Optional.of(
                        subject + " was " + Choices.word(status) + (decidedBy == null ? "" : " by " + decidedBy) + ".");
            case OUTDATED ->
                Optional.of(subject
                        + " is outdated, since what it would change has been changed. Its author can ask again.");
            case EXPIRED -> Optional.of(subject + " has expired. Its author can ask again.");
        };
    }
}
