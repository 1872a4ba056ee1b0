package dev.fusebox.controlplane.reporting.history;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The transitions of one breaker that are missing from the timeline just before one that is there, by cause. */
@Schema(description = "How many transitions of the same breaker are missing just before this one, by cause.")
public record Dropped(
        @Schema(description = "The agent's buffer was full while it had no link.")
        long offline,

        @Schema(description = "The agent's buffer was full, since they came faster than they were stored.")
        long backlogged,

        @Schema(description = "The instance had used up its allowance of transitions.")
        long overAllowance) {

    public static final Dropped ONE_OVER_ALLOWANCE = new Dropped(0, 0, 1);

    /** Null if there are none. */
    public static @Nullable Dropped byAgent(long offline, long backlogged) {
        return offline > 0 || backlogged > 0 ? new Dropped(Math.max(0, offline), Math.max(0, backlogged), 0) : null;
    }

    public Dropped plus(@Nullable Dropped other) {
        return other == null
                ? this
                : new Dropped(
                        offline + other.offline, backlogged + other.backlogged, overAllowance + other.overAllowance);
    }
}
