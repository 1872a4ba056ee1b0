package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.controlplane.tuning.candidate.Candidate;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A candidate beside the live version. */
@Schema(description = "A candidate beside the live version, on the 20 busiest circuits where the two differ.")
public record Comparison(
        Candidate candidate,

        @Schema(description = "The calls since then are compared: for a canary, at most the last ten minutes.")
        Instant since,

        Side live,
        @Nullable Side canary,
        @Nullable ShadowTally shadow,

        @Schema(description = "Only for a canary.") @Nullable
        Judgement judgement,

        String summary,

        @Schema(description = "The first 100 instances that fall in a canary.")
        List<String> canaryInstances,

        @Schema(description = "What the draft changes and a shadow does not run: sections, and breaker.scope.")
        List<String> untested) {
    /** What the shadow would have done with the live side's calls. */
    public record ShadowTally(
            long trips,
            long rejections,

            @Schema(description = "Of those, the calls that ran and succeeded.")
            long rejectedSuccesses,

            @Schema(
                    description =
                            "Calls that it would have let through and the live breaker rejected. It could not judge them.")
            long unseen) {}

    public enum Judgement {
        TOO_THIN,
        NO_WORSE,
        BOTH_SUFFER,
        UNCLEAR,
        WORSE
    }
}
