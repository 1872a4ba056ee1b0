package dev.fusebox.mesh;

import static dev.fusebox.mesh.Manifests.fields;

import dev.fusebox.internal.policy.RetryFields;
import dev.fusebox.mesh.IstioRules.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** The timeouts and retries of a host, as the routes of a VirtualService. */
final class VirtualServices {
    /** Around here, a resource outgrows the annotation in which kubectl keeps a copy of it. */
    private static final int MANY_ROUTES = 500;

    private static final Map<String, Object> NO_RETRIES = Map.of("attempts", 0);

    /** Istio refuses a status for which Go has no name. */
    private static final Set<Integer> NAMED_STATUSES =
            Set.of(408, 429, 500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511);

    private final MeshRequest request;
    private final Manifests manifests;
    private final Report report;

    VirtualServices(MeshRequest request, Manifests manifests, Report report) {
        this.request = request;
        this.manifests = manifests;
        this.report = report;
    }

    void write(String dependency, String host, List<Group> groups) {
        List<Object> destination = List.of(fields("destination", fields("host", host)));
        List<Map<String, Object>> routes = new ArrayList<>();
        if (request.besideAgents()) {
            routes.add(fields("retries", NO_RETRIES));
        } else {
            groups.forEach(group -> needed(group).forEach(rule -> routes.addAll(routes(group, rule))));
        }
        routes.forEach(route -> route.put("route", destination));
        if (routes.size() > MANY_ROUTES) {
            report.note("The VirtualService of " + host + " has " + routes.size() + " routes. Use kubectl apply"
                    + " --server-side. By default, a cluster stores no resource of more than 1.5 MB.");
        }
        manifests.add(
                Istio.API_VERSION,
                "VirtualService",
                Manifests.metadata(host, null, dependency),
                fields("hosts", List.of(host), "exportTo", Istio.exportTo(request), "http", routes));
    }

    /** Without its last rules, where no policy singles out its caller or port: a later group gives those requests the same. */
    private static List<Rule> needed(Group group) {
        int end = group.rules().size();
        while (end > 0 && !singlesOut(group, group.rules().get(end - 1))) {
            end--;
        }
        return group.rules().subList(0, end);
    }

    private static boolean singlesOut(Group group, Rule rule) {
        return group.caller() == null
                ? group.port() == null
                        || rule.matches().stream()
                                .anyMatch(match -> match.endpoint().contains(":"))
                : rule.matches().stream()
                        .anyMatch(match -> match.policy().service().isPresent()
                                || (group.port() != null && match.endpoint().contains(":")));
    }

    private List<Map<String, Object>> routes(Group group, Rule rule) {
        Operation operation = rule.operation();
        Map<String, Object> method = fields("exact", operation.method());
        if (rule.matches().isEmpty()) {
            // Without a route, the requests that no policy matches would get a 404.
            return List.of(fields("match", match(group, operation, method)));
        }
        RouteRetries retries = RouteRetries.of(rule, report);
        RouteTimeouts timeouts = RouteTimeouts.of(rule, retries != null, report);
        BiFunction<Map<String, Object>, Boolean, Map<String, Object>> route = (methods, reads) -> fields(
                "name", rule.matches().get(0).name(),
                "match", match(group, operation, methods),
                "timeout", timeouts.whole(),
                "retries", retries == null ? NO_RETRIES : retries(retries, timeouts, reads));
        return retries != null && operation.equals(Operation.ANY)
                ? List.of(route.apply(fields("regex", "GET|HEAD"), true), route.apply(method, false))
                : List.of(route.apply(method, operation.onlyReads()));
    }

    private List<Object> match(Group group, Operation operation, Map<String, Object> method) {
        Map<String, Object> match = fields(
                "sourceLabels", fields(request.serviceLabel(), group.caller()),
                "port", group.port(),
                "method", method,
                "uri", operation.uri());
        return match.isEmpty() ? List.of() : List.of(match);
    }

    private static Map<String, Object> retries(RouteRetries retries, RouteTimeouts timeouts, boolean reads) {
        List<String> conditions = new ArrayList<>(reads ? RouteRetries.NO_ANSWER : RouteRetries.NEVER_ARRIVED);
        if (reads) {
            List<Integer> statuses = retries.policy().statuses();
            statuses.stream()
                    .filter(NAMED_STATUSES::contains)
                    .sorted()
                    .forEach(status -> conditions.add(status.toString()));
            retries.notes()
                    .approximated(
                            RetryFields.STATUSES,
                            "They are retried only for GET and HEAD."
                                    + (NAMED_STATUSES.containsAll(statuses)
                                            ? ""
                                            : " Istio refuses 509 and those above 511, so they are dropped."));
        }
        return fields(
                "attempts", retries.count(),
                "perTryTimeout", timeouts.perTry(),
                "retryOn", String.join(",", conditions),
                "backoff", retries.baseDelay());
    }
}
