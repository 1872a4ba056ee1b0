package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The CDI event that is fired once in each transaction that saves, deletes, rolls back, promotes or applies policies, before
 * any of them is written. An observer still reads the policies as they were, and refuses the whole write by throwing. It
 * holds up other writes of policies, but no override.
 *
 * <p>It is not fired for a diff, for a write that changes nothing, or for policies that are taken over from diverged agents.
 *
 * @param changes from one to 20,000, each of another policy
 */
public record PoliciesChanging(List<PolicyChange> changes, Caller caller) {
    /** A creation has no before, and a deletion no after. The two are never equal. */
    public record PolicyChange(
            String name, @Nullable Policy before, @Nullable Policy after) {}
}
