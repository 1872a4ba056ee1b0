package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.reporting.circuit.PolicyReach;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** All that the second person needs to decide. */
public record ChangeReview(
        ChangeRequest request,
        @Schema(description = "By name.") List<ProposedChange> changes,
        PolicyReach.Reach reach,

        @Schema(description = "Why the caller cannot approve it. Absent if they can.") @Nullable
        String whyNotApprovable) {}
