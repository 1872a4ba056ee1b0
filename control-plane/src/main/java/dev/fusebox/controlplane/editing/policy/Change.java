package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is to become of one policy.
 *
 * @param latest its newest version, which may be a deletion, or null if it never had one
 * @param after null to delete it
 * @param restoredFrom the version that a rollback brings back
 */
record Change(
        String name,
        @Nullable PolicyVersion latest,
        @Nullable Policy after,
        @Nullable Long restoredFrom) {
    @Nullable
    Policy before() {
        return latest == null ? null : latest.policy();
    }

    boolean changesAnything() {
        return !Objects.equals(before(), after) || (latest != null && latest.newer() != null);
    }

    /** Whether it is to match an endpoint or a service that it did not before. */
    boolean takesNewScope() {
        Policy before = before();
        return after != null && (before == null || !Scope.of(before).equals(Scope.of(after)));
    }

    /** The new one first. An edit that moves a policy concerns the service that loses it too. */
    List<Scope> scopes() {
        return Stream.concat(Stream.ofNullable(after), Stream.ofNullable(before()))
                .map(Scope::of)
                .toList();
    }

    ProposedChange proposed() {
        return new ProposedChange(name, latest == null ? 0 : latest.version(), before(), after);
    }

    /** The new version comes after the one that is reserved, if that is higher. */
    PolicyVersion savedAs(long revision, Instant time, Caller caller, long reserved) {
        long number = Math.max(latest == null ? 0 : latest.version(), reserved) + 1;
        return new PolicyVersion(name, number, revision, after, restoredFrom, caller.name(), time, null);
    }

    NewEvent event(PolicyVersion saved) {
        List<Scope> scopes = scopes();
        Scope was = scopes.get(scopes.size() - 1);
        Details.Previous previous =
                was.equals(scopes.get(0)) ? null : new Details.Previous(was.endpoint(), was.service());
        return new NewEvent(
                type(),
                saved.time(),
                scopes.get(0),
                new Details.OfPolicy(saved.author(), saved.revision(), name, saved.version(), restoredFrom, previous));
    }

    private EventType type() {
        if (after == null) {
            return EventType.POLICY_DELETED;
        }
        if (restoredFrom != null) {
            return EventType.POLICY_ROLLED_BACK;
        }
        return before() == null ? EventType.POLICY_CREATED : EventType.POLICY_UPDATED;
    }
}
