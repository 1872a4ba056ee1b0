package dev.fusebox.internal.decorated;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.HedgePolicy;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.spi.DecoratedEndpoint;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a pipeline differs from what was declared. */
record PushedView(
        Pipeline pipeline,
        Optional<TimeoutPolicy> timeout,
        Optional<BreakerPolicy> breaker,
        Optional<RetryPolicy> retry,
        Optional<RateLimitPolicy> rateLimit,
        Optional<BulkheadPolicy> bulkhead)
        implements DecoratedEndpoint.PushedPolicy {

    PushedView(Pipeline pipeline) {
        this(
                pipeline,
                inPlaceOf(Policy::timeout, pipeline.declared, pipeline.policy.timeout(), TimeoutPolicy.disabled()),
                inPlaceOf(Policy::breaker, pipeline.declared, pipeline.policy.breaker(), BreakerPolicy.disabled()),
                inPlaceOf(Policy::retry, pipeline.declared, pipeline.policy.retry(), RetryPolicy.disabled()),
                inPlaceOf(
                        Policy::rateLimit, pipeline.declared, pipeline.policy.rateLimit(), RateLimitPolicy.disabled()),
                inPlaceOf(Policy::bulkhead, pipeline.declared, pipeline.policy.bulkhead(), BulkheadPolicy.disabled()));
    }

    /** No decorator hedges. */
    @Override
    public Optional<HedgePolicy> hedge() {
        return Optional.empty();
    }

    @Override
    public boolean forcedOpen() {
        return pipeline.overrides.forcedOpen();
    }

    @Override
    public boolean forcedClosed() {
        return pipeline.overrides.forcedClosed();
    }

    @Override
    public boolean noRetries() {
        return pipeline.overrides.noRetries();
    }

    private static <S> Optional<S> inPlaceOf(
            Function<Policy, Optional<S>> section,
            @Nullable VersionedPolicy declared,
            @Nullable Sourced<S> resolved,
            S off) {
        if (declared == null
                || section.apply(declared.policy()).isEmpty()
                || (resolved != null && resolved.source().equals(declared))) {
            return Optional.empty();
        }
        return Optional.of(resolved == null ? off : resolved.section());
    }
}
