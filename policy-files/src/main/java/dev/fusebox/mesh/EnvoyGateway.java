package dev.fusebox.mesh;

import static dev.fusebox.mesh.Manifests.fields;

import dev.fusebox.Policy;
import dev.fusebox.internal.policy.Dependencies;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.mesh.Mesh.Obstacle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One BackendTrafficPolicy for each HTTPRoute, since the gateway obeys only one. */
final class EnvoyGateway implements Mesh {
    private final MeshRequest request;
    private final Manifests manifests;
    private final Report report;
    private final Map<String, PolicySet> byDependency = new HashMap<>();

    EnvoyGateway(MeshRequest request, Manifests manifests, Report report) {
        this.request = request;
        this.manifests = manifests;
        this.report = report;
    }

    @Override
    public String targetWord() {
        return "route";
    }

    @Override
    public Map<String, String> targets() {
        return request.targets().routes();
    }

    @Override
    public String keyOf(String dependency) {
        return dependency;
    }

    @Override
    public Optional<Obstacle> obstacleTo(Policy policy) {
        return request.service() == null && policy.service().isPresent()
                ? Optional.of(
                        new Obstacle(
                                PolicyFields.SERVICE,
                                "A gateway cannot tell its callers apart. If the routes serve only this service, export it by itself."))
                : Optional.empty();
    }

    @Override
    public boolean write(String endpoint, String route, PoliciesByDependency policies) {
        String dependency = Dependencies.of(endpoint);
        PolicySet set = byDependency.computeIfAbsent(
                dependency,
                name -> new PolicySet(Objects.requireNonNullElse(request.service(), ""), policies.concerning(name)));
        Operation operation = endpoint.equals(dependency)
                ? Operation.ANY
                : Operation.of(endpoint)
                        .orElseGet(() -> new Operation(endpoint.substring(dependency.length() + 1), null, Map.of()));
        Rule rule = Rule.resolve(set, dependency, operation);
        report.reach(rule);
        if (!rule.matches().isEmpty() || request.besideAgents()) {
            int slash = route.indexOf('/');
            String name = route.substring(slash + 1);
            Map<String, Object> spec = fields(
                    "targetRefs",
                    List.of(fields("group", "gateway.networking.k8s.io", "kind", "HTTPRoute", "name", name)));
            spec.putAll(BackendTraffic.of(rule, request.besideAgents(), report));
            manifests.add(
                    "gateway.envoyproxy.io/v1alpha1",
                    "BackendTrafficPolicy",
                    Manifests.metadata(route, slash < 0 ? null : route.substring(0, slash), endpoint),
                    spec);
        }
        return !rule.matches().isEmpty();
    }

    @Override
    public Optional<String> whyUnread(Policy policy, String section) {
        return Optional.empty();
    }

    @Override
    public List<String> notes() {
        return List.of(
                "Each resource replaces the Gateway's own BackendTrafficPolicy for its route, and loses to an older one on"
                        + " that route. Timeouts and retries in the HTTPRoute itself win over it.",
                "A route that gets no timeout keeps the gateway's default of 15 s.");
    }
}
