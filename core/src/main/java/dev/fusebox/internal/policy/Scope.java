package dev.fusebox.internal.policy;

import dev.fusebox.Policy;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a policy, override or reset applies. The endpoint is exact or a prefix ending in {@code *}; a null service or
 * instance means all of them. An endpoint that leaves out the {@linkplain Ports port} matches every port of its host.
 */
public record Scope(
        String endpoint, @Nullable String service, @Nullable String instance) {

    /**
     * Orders scopes that match the same call: by endpoint, then instance, then service. Endpoints are compared without
     * their ports first, so {@code host:8081/*} beats {@code host/*} but not {@code host/GET}.
     */
    public static final Comparator<Scope> LEAST_SPECIFIC_FIRST = Comparator.comparingInt(Scope::endpointSpecificity)
            .thenComparing(Scope::namesPort)
            .thenComparingInt(scope -> scope.endpoint().length())
            .thenComparing(scope -> scope.instance() != null)
            .thenComparing(scope -> scope.service() != null);

    public static Scope of(Policy policy) {
        return new Scope(policy.endpoint(), policy.service().orElse(null), null);
    }

    public boolean matchesEndpoint(String name) {
        return matches(endpoint, name) || matches(endpoint, Ports.without(name));
    }

    /** Whether some endpoint would match both scopes. */
    public boolean sharesEndpointWith(Scope other) {
        return nested(endpoint, other.endpoint)
                || (namesPort() != other.namesPort()
                        && nested(Ports.patternWithout(endpoint), Ports.patternWithout(other.endpoint)));
    }

    /** Whether every call that the other scope matches is matched by this one too. */
    public boolean covers(Scope other) {
        return (service == null || service.equals(other.service))
                && (instance == null || instance.equals(other.instance))
                && matchesEndpoint(other.endpoint);
    }

    /** The calls that both match. Where one names a port and the other an operation, it is all that this endpoint matches. */
    public Optional<Scope> overlap(Scope other) {
        if (conflict(service, other.service) || conflict(instance, other.instance) || !sharesEndpointWith(other)) {
            return Optional.empty();
        }
        return Optional.of(new Scope(
                matchesEndpoint(other.endpoint) ? other.endpoint : endpoint,
                service == null ? other.service : service,
                instance == null ? other.instance : instance));
    }

    public boolean reachesService(String name) {
        return service == null || service.equals(name);
    }

    public boolean reaches(String serviceName, String instanceName) {
        return reachesService(serviceName) && (instance == null || instance.equals(instanceName));
    }

    public boolean isPrefix() {
        return endpoint.endsWith("*");
    }

    private int endpointSpecificity() {
        return isPrefix() ? Ports.patternWithout(endpoint).length() : Integer.MAX_VALUE;
    }

    private boolean namesPort() {
        return !Ports.patternWithout(endpoint).equals(endpoint);
    }

    private static boolean conflict(@Nullable String one, @Nullable String other) {
        return one != null && other != null && !one.equals(other);
    }

    private static boolean nested(String one, String other) {
        return matches(one, other) || matches(other, one);
    }

    private static boolean matches(String pattern, String name) {
        return pattern.endsWith("*") ? name.regionMatches(0, pattern, 0, pattern.length() - 1) : name.equals(pattern);
    }
}
