package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.policy.Dependencies;
import dev.fusebox.internal.policy.PolicyFields;
import org.jspecify.annotations.Nullable;

/** What became of the endpoint and the service of a policy that reaches the mesh. */
final class ScopeFindings {
    private ScopeFindings() {}

    static void add(Policy policy, MeshRequest request, Report report) {
        String endpoint = policy.endpoint();
        String doubt = doubtAbout(endpoint, request);
        report.add(
                policy.name(),
                PolicyFields.ENDPOINT.name(),
                doubt == null ? Outcome.CARRIED_OVER : Outcome.APPROXIMATED,
                doubt == null ? "It chooses the requests that the rules match." : doubt);
        if (policy.service().isPresent()) {
            report.add(
                    policy.name(),
                    PolicyFields.SERVICE.name(),
                    Outcome.APPROXIMATED,
                    request.service() == null
                            ? "It matches the pods whose label " + request.serviceLabel() + " is the service's name."
                                    + " Its breaker, bulkhead and retry budget reach only those in the resources' namespace."
                            : "Every caller that the resources reach gets this service's numbers.");
        }
    }

    private static @Nullable String doubtAbout(String endpoint, MeshRequest request) {
        String dependency = Dependencies.of(endpoint);
        boolean wholeDependency =
                !dependency.endsWith("*") && (endpoint.equals(dependency) || endpoint.equals(dependency + "/*"));
        boolean gateway = request.format() == MeshFormat.ENVOY_GATEWAY;
        if (gateway && wholeDependency && !request.targets().routes().containsKey(dependency)) {
            return "Its dependency has no route, so it reaches only the endpoints and ports that have one. The other requests get nothing.";
        }
        if (!endpoint.contains("/")) {
            return endpoint.endsWith("*")
                    ? "It reaches only the dependencies that this export was told of."
                    : "A name with no / is taken to mean every request to that dependency.";
        }
        if (gateway) {
            return wholeDependency
                    ? null
                    : "It reaches only the endpoints that have a route of their own, which must carry no other requests.";
        }
        Operation operation = Operation.of(endpoint).orElseThrow();
        return operation.method() == null || operation.uri().isEmpty()
                ? null
                : "The template is taken as the whole path. It misses if the client's base address has a path too.";
    }
}
