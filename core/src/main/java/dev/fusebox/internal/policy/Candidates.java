package dev.fusebox.internal.policy;

import java.util.List;
import java.util.Set;

/**
 * The drafts that are being tried.
 *
 * @param policies the names of the policies that have one, whether or not this instance runs it
 * @param shadows those whose breakers run beside the live ones
 * @param canaries those that this instance runs in place of the live ones
 */
public record Candidates(Set<String> policies, List<VersionedPolicy> shadows, List<VersionedPolicy> canaries) {
    public static final Candidates NONE = new Candidates(Set.of(), List.of(), List.of());

    public boolean concern(VersionedPolicy policy) {
        return !policy.isFromCode() && policies.contains(policy.name());
    }
}
