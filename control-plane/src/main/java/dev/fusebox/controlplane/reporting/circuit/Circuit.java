package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.history.Event;
import dev.fusebox.controlplane.reporting.traffic.RecentTraffic;
import dev.fusebox.controlplane.reporting.traffic.Trends;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One service's use of one endpoint, across its instances. */
public record Circuit(
        String service,
        String endpoint,
        String dependency,

        @Schema(description = "From the most specific saved policy that has one, as is the runbook.") @Nullable
        String owner,

        @Nullable String runbook,

        @Schema(description = "The worst state among the instances that can be reached; unknown if none can.")
        Condition state,

        @Schema(
                description =
                        "At least five calls and a fifth of them failed or found the bulkhead full in the last 30 s, whatever its state.")
        boolean failing,

        @Schema(description = "Its breakers only observe, so they reject nothing when they are open.")
        boolean observeOnly,

        @Schema(description = "A drill opened its breakers or, if all are closed, caused most of its failures.")
        boolean drill,

        StateCounts instances,

        @Schema(description = "When the first of the breakers that are open or half-open left closed.") @Nullable
        Instant since,

        @Nullable Instant nextTrialAt,

        @Schema(description = "The opening that explains a breaker that is open or half-open.") @Nullable
        Event trip,

        @Schema(description = "Where the instances' breaker sections come from. Empty with no breaker.")
        List<PolicyInUse> breakerPolicies,

        @Schema(description = "The active overrides that match, newest first.")
        List<UUID> overrideIds,

        @Schema(description = "The force overrides that instances report as winning.")
        List<String> overrideIdsInForce,

        @Schema(description = "Absent if nothing was reported in the last 30 s.") @Nullable
        RecentTraffic traffic,

        @Schema(description = "Only if it was asked for, and there were calls.")
        Trends.@Nullable Trend trend) {

    /** Worst first. */
    public enum Condition {
        OPEN,
        FORCED_OPEN,
        HALF_OPEN,
        UNKNOWN,
        FORCED_CLOSED,
        CLOSED
    }

    /** Version 0 is a default from code. */
    public record PolicyInUse(String name, long version) {}

    /** Each instance that has not departed is in exactly one count. With no breaker it is closed. The last ones of a silent service stay unknown. */
    public record StateCounts(int closed, int open, int halfOpen, int forcedOpen, int forcedClosed, int unknown) {

        public int total() {
            return closed + open + halfOpen + forcedOpen + forcedClosed + unknown;
        }

        Condition worst() {
            if (open > 0) {
                return Condition.OPEN;
            }
            if (forcedOpen > 0) {
                return Condition.FORCED_OPEN;
            }
            if (halfOpen > 0) {
                return Condition.HALF_OPEN;
            }
            if (forcedClosed > 0) {
                return Condition.FORCED_CLOSED;
            }
            return closed > 0 ? Condition.CLOSED : Condition.UNKNOWN;
        }
    }
}
