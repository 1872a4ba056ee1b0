package dev.fusebox.controlplane.revision;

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
 * @param subject the policy name or override id that an agent might refuse
 */
public record Revision(
        long number,
        UUID id,
        Instant createdAt,
        @Nullable List<String> services,
        @Nullable String instance,
        @Nullable String subject) {

    public boolean concerns(String service, String instanceName) {
        return (services == null || services.contains(service)) && (instance == null || instance.equals(instanceName));
    }

    static @Nullable List<String> servicesOf(List<Scope> scopes) {
        if (scopes.stream().anyMatch(scope -> scope.service() == null)) {
            return null;
        }
        return scopes.stream().map(Scope::service).distinct().toList();
    }
}
