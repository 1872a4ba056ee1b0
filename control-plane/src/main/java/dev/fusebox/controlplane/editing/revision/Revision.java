package dev.fusebox.controlplane.editing.revision;

import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One change to the store. It is also the CDI event that is fired when the change commits.
 *
 * @param services those that it concerns, or null for all
 * @param instance the only instance that it concerns, or null
 * @param policies the names of the policies that it changed
 * @param overrideId the override that it changed, or {@link #SEVERAL_OVERRIDES}, or null if it changed none
 */
public record Revision(
        long number,
        UUID id,
        Instant createdAt,
        @Nullable List<String> services,
        @Nullable String instance,
        List<String> policies,
        @Nullable UUID overrideId) {
    /** No override has this id. It is stored like one, since every release reads an id there as a change to overrides. */
    static final UUID SEVERAL_OVERRIDES = new UUID(0, 0);

    public boolean changesOverrides() {
        return overrideId != null;
    }

    public boolean concernsService(String service) {
        return services == null || services.contains(service);
    }

    static @Nullable List<String> servicesOf(List<Scope> scopes) {
        if (scopes.stream().anyMatch(scope -> scope.service() == null)) {
            return null;
        }
        return scopes.stream().map(Scope::service).distinct().toList();
    }
}
