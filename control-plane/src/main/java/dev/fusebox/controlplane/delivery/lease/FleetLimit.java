package dev.fusebox.controlplane.delivery.lease;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A rate limit with {@code scope: fleet} that instances are taking. Its counts are calls in one span of {@code per}. */
public record FleetLimit(
        String policy,

        @Schema(description = "Absent for a limit that the policy's endpoints share.") @Nullable
        String endpoint,

        @Schema(description = "Present only for a limit in that service's code.") @Nullable
        String service,

        int calls,
        long perMillis,

        @Schema(description = "By the latest report of each instance, so the sum may be a little off.")
        long used,

        @Schema(description = "What the instances would use, rejected calls included.")
        long wanted,

        int instances,

        @Schema(description = "How many of them have not been heard from, and have their shares kept free.")
        int silent,

        @Schema(description = "The services that take it, by name.")
        List<String> services) {

    /** One instance's part in a limit. */
    public record LimitShare(
            String service,
            String instance,

            @Schema(description = "What it may use. For a silent instance, what is kept free for it.")
            int share,

            @Schema(description = "What it may use when it hears nothing from the control plane.")
            int fallbackShare,

            int wanted,
            int used,
            boolean silent) {}
}
