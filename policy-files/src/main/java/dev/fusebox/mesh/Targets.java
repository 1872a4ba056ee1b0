package dev.fusebox.mesh;

import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.Ports;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Where each dependency is in the mesh.
 *
 * @param hosts for Istio, by dependency without its port
 * @param routes for Envoy Gateway: an HTTPRoute's {@code name} or {@code namespace/name}, by dependency or endpoint
 */
public record Targets(Map<String, String> hosts, Map<String, String> routes) {
    static final String HOSTS = "hosts";
    static final String ROUTES = "routes";
    private static final int LIMIT = 10_000;

    /** Throws an {@link InvalidFieldException} for an entry that no mesh could use. */
    public Targets {
        hosts = checked(HOSTS, hosts, Targets::host);
        routes = checked(ROUTES, routes, Targets::route);
    }

    /** These, with the other's entries in place of those for the same dependency. */
    public Targets with(Targets other) {
        if (isEmpty() || other.isEmpty()) {
            // Thousands of entries take a while to check again.
            return isEmpty() ? other : this;
        }
        return new Targets(joined(hosts, other.hosts), joined(routes, other.routes));
    }

    static String host(String dependency, String given) {
        Texts.NAME.read(HOSTS, dependency);
        if (dependency.contains("/") || dependency.contains("*")) {
            throw new InvalidFieldException(
                    HOSTS, "must name a dependency, with no / or *, not " + Texts.quote(dependency));
        }
        String portless = Ports.hostOf(dependency);
        if (!portless.equals(dependency)) {
            throw new InvalidFieldException(
                    HOSTS,
                    "must name " + portless + ", not " + Texts.quote(dependency)
                            + "; one host serves all its ports, and each port keeps its own policies");
        }
        String host = given.toLowerCase(Locale.ROOT);
        if (!KubernetesNames.isHost(host)) {
            throw new InvalidFieldException(
                    HOSTS,
                    "must give " + dependency + " a host name with no scheme or port, such as"
                            + " payments.shop.svc.cluster.local, not " + Texts.quote(given));
        }
        return host;
    }

    static String route(String endpoint, String route) {
        Texts.NAME.read(ROUTES, endpoint);
        if (endpoint.endsWith("*")) {
            throw new InvalidFieldException(
                    ROUTES, "must name a dependency or an exact endpoint, not " + Texts.quote(endpoint));
        }
        int slash = route.indexOf('/');
        if (!KubernetesNames.isSubdomain(route.substring(slash + 1))
                || (slash >= 0 && !KubernetesNames.isNamespace(route.substring(0, slash)))) {
            throw new InvalidFieldException(
                    ROUTES,
                    "must give " + endpoint + " an HTTPRoute's name or namespace/name, in lower case, not "
                            + Texts.quote(route));
        }
        return route;
    }

    private boolean isEmpty() {
        return hosts.isEmpty() && routes.isEmpty();
    }

    private static Map<String, String> checked(String field, Map<String, String> given, BinaryOperator<String> check) {
        if (given.size() > LIMIT) {
            throw new InvalidFieldException(field, "has more than the limit of 10,000 entries");
        }
        Map<String, String> checked = new TreeMap<>();
        Map<String, String> owners = new HashMap<>();
        new TreeMap<>(given).forEach((dependency, written) -> {
            String target = check.apply(dependency, written);
            String rival = owners.put(target, dependency);
            if (rival != null) {
                throw new InvalidFieldException(
                        field,
                        "gives " + target + " to both " + rival + " and " + dependency
                                + ", but a mesh obeys only one set of rules for it; keep one of them");
            }
            checked.put(dependency, target);
        });
        return Collections.unmodifiableMap(checked);
    }

    private static Map<String, String> joined(Map<String, String> earlier, Map<String, String> later) {
        Map<String, String> joined = new HashMap<>(earlier);
        joined.putAll(later);
        return joined;
    }
}
