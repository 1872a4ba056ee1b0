package dev.fusebox.internal.call;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.HedgePolicy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.spi.EffectivePolicy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A resolved policy as adapters see it. */
record PolicyView(ResolvedPolicy resolved) implements EffectivePolicy {
    @Override
    public Optional<TimeoutPolicy> timeout() {
        return section(resolved.timeout());
    }

    @Override
    public Optional<BreakerPolicy> breaker() {
        return section(resolved.breaker());
    }

    @Override
    public Optional<RetryPolicy> retry() {
        return section(resolved.retry());
    }

    @Override
    public Optional<HedgePolicy> hedge() {
        return section(resolved.hedge());
    }

    @Override
    public Optional<RateLimitPolicy> rateLimit() {
        return section(resolved.rateLimit());
    }

    @Override
    public Optional<BulkheadPolicy> bulkhead() {
        return section(resolved.bulkhead());
    }

    @Override
    public String toString() {
        return resolved.toString();
    }

    private static <S> Optional<S> section(@Nullable Sourced<S> sourced) {
        return Optional.ofNullable(sourced).map(Sourced::section);
    }
}
