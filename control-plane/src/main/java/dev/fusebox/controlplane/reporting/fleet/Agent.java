package dev.fusebox.controlplane.reporting.fleet;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The agent of one instance. */
public record Agent(
        String service,
        String instance,

        @Schema(description = "New each time the instance starts.")
        UUID startId,

        AgentStatus status,

        @Schema(description = "Of the last snapshot that it acknowledged. Changes to other services do not advance it.")
        @Nullable
        Long revision,

        Instant lastContact,
        Instant startedAt,
        String agentVersion,
        Map<String, String> labels,
        List<Refusal> refusals,

        @Schema(description = "The parts of its policies that its agent is too old for. It runs the rest.")
        List<MissingPart> missing,

        @Schema(
                description =
                        "Its transitions that are missing from the timeline, where the next of each breaker gives the cause.")
        long droppedTransitions,

        @Schema(description = "Present if it is unreachable because its token has ended.") @Nullable
        LockOut lockedOut) {

    /** A part of some policies that an instance does not run. */
    public record MissingPart(
            @Schema(description = "A section, a field such as retry.backoff, or a choice such as retry.backoff=fixed.")
            String part,

            @Schema(description = "The first 20 that have it.")
            List<String> policies) {}

    /** The token that an instance was cut off with. */
    public record LockOut(
            String token,

            @Schema(description = "Otherwise it has expired.")
            boolean revoked) {}
}
