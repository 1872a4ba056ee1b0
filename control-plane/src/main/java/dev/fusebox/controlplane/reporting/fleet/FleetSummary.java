package dev.fusebox.controlplane.reporting.fleet;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What the first page says of the fleet as a whole. */
public record FleetSummary(
        StatusCounts instances,

        @Schema(
                description =
                        "Attempts to connect with a token that was refused, in about the last five minutes. Such agents keep what they have.")
        long refusedTokens,

        @Schema(description = "Of the unreachable instances, those whose token has been revoked or has expired.")
        int lockedOut,

        List<SilentService> silentServices) {

    /** Each instance that has not departed is in exactly one count. */
    public record StatusCounts(int inSync, int pending, int partial, int refused, int diverged, int unreachable) {}
}
