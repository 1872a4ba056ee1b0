package dev.fusebox.internal.engine;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an instance has been told to run, swapped as one.
 *
 * @param promoted the policies with every shadow in place of its live version, or null with no shadow
 */
record InstanceConfig(
        PolicySet policies,
        List<ActiveOverride> overrides,
        SharedBulkheads sharedBulkheads,
        Candidates candidates,
        @Nullable PolicySet promoted) {

    InstanceConfig withOverrides(List<ActiveOverride> changed) {
        return new InstanceConfig(policies, changed, sharedBulkheads, candidates, promoted);
    }

    Bulkhead sharedBulkhead(VersionedPolicy policy) {
        return sharedBulkheads.of(policy);
    }

    /** With no time to wait there is no queue, whatever its size is said to be. */
    static int queueOf(BulkheadPolicy bulkhead) {
        return bulkhead.maxWait().isZero() ? 0 : bulkhead.maxQueue();
    }
}
