package dev.fusebox.controlplane.tuning.advice;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One finding about a policy. */
@Schema(description = "One finding about a policy. Where several circuits have it, it tells of the busiest.")
public record Advice(
        Code code,
        Severity severity,
        String policy,
        String field,
        String message,

        @Schema(description = "A better value for the field, as it would be written.") @Nullable
        Object suggested,

        @Nullable String service,
        @Nullable String endpoint) {
    /** Scripts rely on these. */
    @Schema(name = "AdviceCode")
    public enum Code {
        MATCHES_NOTHING,
        NEVER_TRIPS,
        OBSERVE_ONLY,
        FORCED_CLOSED,
        NO_BREAKER,
        UNKNOWN_EXCEPTION,
        TRIPS_ON_NORMAL_TRAFFIC,
        NO_TIMEOUT,
        TIMEOUT_TOO_TIGHT,
        BULKHEAD_TOO_SMALL,
        RETRY_UNUSED,
        RETRY_STORM,
        SLOW_TO_TRIP,
        RATE_LIMIT_REACHED,
        RATE_LIMIT_PER_INSTANCE,
        NO_DECORATOR,
        BULKHEAD_COULD_ADAPT,
        HEDGE_UNUSED
    }

    /** A critical one harms healthy calls, and a warning leaves them unprotected. */
    public enum Severity {
        CRITICAL,
        WARNING,
        INFO
    }
}
