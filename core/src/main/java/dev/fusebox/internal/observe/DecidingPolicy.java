package dev.fusebox.internal.observe;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Statistics.Rejection;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.timeout.TimeoutStage;
import org.jspecify.annotations.Nullable;

/** Finds the policy behind an event. An endpoint's sections may each come from a different one. */
final class DecidingPolicy {
    private DecidingPolicy() {}

    static @Nullable VersionedPolicy of(@Nullable Sourced<?> section) {
        return section == null ? null : section.source();
    }

    static @Nullable VersionedPolicy ofRejection(Pipeline pipeline, Rejection rejection) {
        return switch (rejection) {
            case OPEN -> of(pipeline.policy.breaker());
            case FORCED -> pipeline.policy.mostSpecific();
            case BULKHEAD -> of(pipeline.policy.bulkhead());
            case TIMEOUT -> ofTimeout(pipeline);
            case RATE_LIMIT -> of(pipeline.policy.rateLimit());
        };
    }

    /** Null for an adapter's default timeout. */
    static @Nullable VersionedPolicy ofTimeout(Pipeline pipeline) {
        return pipeline.timeouts.shortest() == TimeoutStage.NO_LIMIT ? null : of(pipeline.policy.timeout());
    }

    /** The timeout of a call inside this one is a failure like any other. */
    static @Nullable VersionedPolicy ofFailure(Pipeline pipeline, String endpoint, @Nullable Throwable thrown) {
        return thrown instanceof CallTimeoutException timeout
                        && timeout.endpoint().equals(endpoint)
                ? ofTimeout(pipeline)
                : pipeline.policy.mostSpecific();
    }
}
