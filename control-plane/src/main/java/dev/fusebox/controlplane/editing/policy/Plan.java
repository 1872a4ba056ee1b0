package dev.fusebox.controlplane.editing.policy;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.CandidateMode;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What an apply did, or would do. */
@Schema(description = "What an apply did, or would do.")
public record Plan(
        @Schema(description = "By name.") List<PlannedChange> changes,

        @Schema(description = "How many of the items are in the store as they are.")
        int unchanged,

        @Schema(description = "How many other policies there are that stay: in the service, if one was given.")
        int others,

        @Schema(
                description =
                        "Of the apply. If nothing changed, or for a diff, the latest that changed any of the items; 0 if none has.")
        long revision,

        @Schema(description = "Identifies these changes. Send it with the apply, to save exactly them or nothing.")
        String planId) {
    /** A creation has no before, and a deletion no after. */
    public record PlannedChange(
            String name,

            @JsonSerialize(converter = PolicyVersion.Fields.class) @Schema(ref = "Policy") @Nullable
            Policy before,

            @JsonSerialize(converter = PolicyVersion.Fields.class) @Schema(ref = "Policy") @Nullable
            Policy after,

            @Schema(description = "The edit by hand that this undoes.") @Nullable
            HandEdit overwrites,

            @Schema(description = "The shadow or canary of the policy, which the change ends.") @Nullable
            EndedCandidate ends) {}

    /** A shadow or a canary that does not outlast a change to its policy. */
    public record EndedCandidate(CandidateMode mode, long version, String author) {}

    /** A version that did not come from an apply. It may be a deletion. */
    public record HandEdit(long version, String author, Instant time) {}

    Plan savedAs(long saved) {
        return new Plan(changes, unchanged, others, saved, planId);
    }
}
