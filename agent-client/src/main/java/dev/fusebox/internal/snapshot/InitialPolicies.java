package dev.fusebox.internal.snapshot;

import dev.fusebox.PolicyOrigin;
import dev.fusebox.internal.policy.PolicyEntry;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an agent runs when it has no snapshot. Those from code stay for good. Those from the defaults file go with the first
 * snapshot: kept, a policy that an operator has deleted would still apply, and could outrank the ones that replaced it.
 */
public record InitialPolicies(List<VersionedPolicy> fromCode, List<PackedPolicy> fromFile) {
    public List<PolicyEntry> all() {
        return Stream.<PolicyEntry>concat(fromCode.stream(), fromFile.stream()).toList();
    }

    public PolicyOrigin origin() {
        if (!fromFile.isEmpty()) {
            return PolicyOrigin.DEFAULTS_FILE;
        }
        return fromCode.isEmpty() ? PolicyOrigin.NONE : PolicyOrigin.CODE;
    }
}
