package dev.fusebox.controlplane.tuning.replay;

import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a draft's breaker would have done. */
@Schema(
        description =
                "What a draft's breaker would have done. Where the history cannot support an answer, there is only the summary.")
public record Replay(
        String service,
        String endpoint,
        String summary,
        @Nullable Estimate estimate) {
    /** The counts are of all the instances together. */
    public record Estimate(
            Instant since,
            Instant until,
            long recordedTrips,
            long recordedRejections,
            long recordedFailures,
            Range trips,
            Range rejections,

            @Schema(description = "The calls that would have run and failed, as the draft counts them.")
            Range failures,

            @Schema(description = "When the worst instance was not closed, in the likeliest run: the first 200 times.")
            List<OpenSpell> worstInstance,

            List<OpenSpell> typicalInstance,
            List<String> assumptions) {}

    public record Range(long low, long likely, long high) {}

    public record OpenSpell(
            Instant since,

            @Schema(description = "Absent if it had not closed again.") @Nullable
            Instant until) {}
}
