package dev.fusebox.internal.endpoint;

import dev.fusebox.internal.bulkhead.SharedBulkheads;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.Candidates;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.ratelimit.SharedRateLimiters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an instance has been told to run, swapped as one.
 *
 * @param promoted the policies with every shadow in place of its live version, or null with no shadow
 */
public record InstanceConfig(
        PolicySet policies,
        List<ActiveOverride> overrides,
        SharedBulkheads sharedBulkheads,
        SharedRateLimiters sharedRateLimiters,
        Candidates candidates,
        @Nullable PolicySet promoted) {

    public InstanceConfig withOverrides(List<ActiveOverride> changed) {
        return new InstanceConfig(policies, changed, sharedBulkheads, sharedRateLimiters, candidates, promoted);
    }
}
