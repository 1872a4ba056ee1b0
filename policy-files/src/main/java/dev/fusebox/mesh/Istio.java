package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Ports;
import dev.fusebox.mesh.Mesh.Obstacle;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One VirtualService for each host, since sidecars do not merge them, and the host's DestinationRules. */
final class Istio implements Mesh {
    static final String API_VERSION = "networking.istio.io/v1";

    private final MeshRequest request;
    private final Report report;
    private final IstioRules rules;
    private final VirtualServices virtualServices;
    private final DestinationRules destinationRules;

    Istio(MeshRequest request, Manifests manifests, Report report) {
        this.request = request;
        this.report = report;
        rules = new IstioRules(request);
        virtualServices = new VirtualServices(request, manifests, report);
        destinationRules = new DestinationRules(request, manifests, report);
    }

    /** One service's numbers must not reach the callers in other namespaces. */
    static List<String> exportTo(MeshRequest request) {
        return request.service() == null ? List.of() : List.of(".");
    }

    @Override
    public String targetWord() {
        return "host";
    }

    @Override
    public Map<String, String> targets() {
        return request.targets().hosts();
    }

    @Override
    public String keyOf(String dependency) {
        return Ports.hostOf(dependency);
    }

    @Override
    public Optional<Obstacle> obstacleTo(Policy policy) {
        Optional<Operation> operation = Operation.of(policy.endpoint());
        if (request.besideAgents() && !operation.equals(Optional.of(Operation.ANY))) {
            return Optional.of(new Obstacle(
                    PolicyFields.ENDPOINT, "A host is ejected for all its requests, and this covers only some."));
        }
        if (operation.isEmpty()) {
            return Optional.of(
                    new Obstacle(
                            PolicyFields.ENDPOINT,
                            "A proxy sees methods and paths, as in catalog/GET /items/{id}, and cannot tell which requests this name means."));
        }
        if (request.service() == null
                && !policy.service().map(KubernetesNames::isLabelValue).orElse(true)) {
            return Optional.of(new Obstacle(
                    PolicyFields.SERVICE, "No pod can have this name as a label. Export this service by itself."));
        }
        return Optional.empty();
    }

    @Override
    public boolean write(String dependency, String host, PoliciesByDependency policies) {
        List<IstioRules.Group> groups = rules.of(dependency, policies);
        List<Rule> all =
                groups.stream().flatMap(group -> group.rules().stream()).toList();
        all.forEach(report::reach);
        boolean matched = all.stream().anyMatch(rule -> !rule.matches().isEmpty());
        // Beside agents the retries go off in any case, since a service's code may have its own.
        if (matched || request.besideAgents()) {
            destinationRules.write(dependency, host, groups);
            virtualServices.write(dependency, host, groups);
        }
        return matched;
    }

    @Override
    public Optional<String> whyUnread(Policy policy, String section) {
        if (section.equals(PolicyFields.RATE_LIMIT.name())) {
            return Optional.of("Istio's resources have no rate limit.");
        }
        boolean forHost = section.equals(PolicyFields.BREAKER.name()) || section.equals(PolicyFields.BULKHEAD.name());
        return forHost && !Operation.of(policy.endpoint()).equals(Optional.of(Operation.ANY))
                ? Optional.of(
                        "Istio sets this for a whole host or port, and this policy covers only some of its requests.")
                : Optional.empty();
    }

    @Override
    public List<String> notes() {
        return List.of(
                "Istio obeys one VirtualService and one traffic policy for a host. Where a host has its own already,"
                        + " copy these fields into them, or their routing and TLS settings may be lost.",
                request.service() == null
                        ? "Apply each host's resources in that host's namespace, or in Istio's root namespace. From any other,"
                                + " callers elsewhere get the retries, but no retry budget, concurrency limit or ejection."
                        : "Apply these resources in the namespace of " + request.service() + ". They reach no other.");
    }
}
