package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.breaker.Evidence;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/** A call that counted, and when it ended. */
record Outcome(Duration at, boolean failed, boolean slow) {
    static Evidence evidence(List<Outcome> outcomes, BreakerPolicy policy) {
        return new Evidence(
                outcomes.size(),
                outcomes.stream().filter(Outcome::failed).count(),
                outcomes.stream().filter(Outcome::slow).count(),
                policy.failureRatePercent(),
                policy.slowAfter().isPresent() ? OptionalDouble.of(policy.slowRatePercent()) : OptionalDouble.empty());
    }
}
