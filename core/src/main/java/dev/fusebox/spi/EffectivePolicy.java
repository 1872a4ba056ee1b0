package dev.fusebox.spi;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.HedgePolicy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import java.util.Optional;

/**
 * The sections that apply to one endpoint, each from the most specific policy that has it. A section is empty when no
 * policy has it, or it is switched off. Immutable; {@code toString} names the sources. Fusebox may add methods.
 */
public interface EffectivePolicy {
    Optional<TimeoutPolicy> timeout();

    Optional<BreakerPolicy> breaker();

    Optional<RetryPolicy> retry();

    Optional<HedgePolicy> hedge();

    Optional<RateLimitPolicy> rateLimit();

    Optional<BulkheadPolicy> bulkhead();
}
