package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.policy.OverrideAction;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An entry of the timeline as it is read: the columns, with whichever {@link Details} its type has. */
public record Event(
        long id,
        EventType type,
        Instant time,
        @Nullable String service,

        @Schema(description = "Absent for what concerns none, such as a token.") @Nullable
        String endpoint,

        @Nullable String instance,

        @Schema(description = "Who made the change. Absent for transitions and expiries.") @Nullable
        String author,

        @Schema(description = "The name of the token that was made or revoked.") @Nullable
        String token,

        @Schema(description = "The name of the notification target that was added or removed.") @Nullable
        String target,

        @Schema(description = "The number of the change request that was made, approved or rejected.") @Nullable
        Long changeRequest,

        @Nullable Long revision,

        @Schema(description = "The policy that was edited, or that the breaker ran under.") @Nullable
        String policy,

        @Schema(description = "0 for a default from code.") @Nullable
        Long policyVersion,

        @Schema(description = "The version that a rollback brought back.") @Nullable
        Long restoredFrom,

        @Nullable String overrideId,
        @Nullable OverrideAction action,
        @Nullable Double percent,
        @Nullable Long delayMillis,
        @Nullable String reason,
        @Nullable Instant expiresAt,
        @Nullable CircuitState from,
        @Nullable CircuitState to,

        @Schema(
                description =
                        "failure-rate, slow-rate, cool-down-ended, trials-passed, trials-failed, force-open-ended, reset, breaker-removed, by-service or instances-closed.")
        @Nullable
        String cause,

        @Nullable Evidence evidence,
        @Nullable Instant nextTrialAt,
        @Nullable Dropped droppedBefore,

        @Schema(description = "Present for an opening that a drill caused, and for the transitions up to its closing.")
        @Nullable
        Boolean drill) {}
