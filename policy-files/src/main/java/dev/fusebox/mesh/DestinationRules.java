package dev.fusebox.mesh;

import static dev.fusebox.mesh.Manifests.fields;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.policy.BulkheadFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.RetryFields;
import dev.fusebox.mesh.IstioRules.Group;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ejection, the concurrency limit and the retry budget of a host. A caller with other numbers gets a rule of its own. */
final class DestinationRules {
    /** The export does not set that field itself, since it would also undo the locality settings that a user has chosen. */
    private static final String LOCALITY =
            "By default, ejection also turns on Istio's locality failover: callers then use only the nearest healthy hosts, as"
                    + " those in their own zone. To prevent that, set localityLbSetting.enabled to false in the mesh's"
                    + " configuration, or under the rule's loadBalancer.";

    private final MeshRequest request;
    private final Manifests manifests;
    private final Report report;

    DestinationRules(MeshRequest request, Manifests manifests, Report report) {
        this.request = request;
        this.manifests = manifests;
        this.report = report;
    }

    void write(String dependency, String host, List<Group> groups) {
        Map<Optional<String>, List<Group>> byCaller = groups.stream()
                .collect(Collectors.groupingBy(
                        group -> Optional.ofNullable(group.caller()), LinkedHashMap::new, Collectors.toList()));
        Map<String, Object> usual = trafficPolicy(Objects.requireNonNull(byCaller.get(Optional.<String>empty())));
        byCaller.forEach((caller, own) -> {
            Map<String, Object> policy = caller.isEmpty() ? usual : trafficPolicy(own);
            if (!policy.equals(caller.isEmpty() ? Map.of() : usual)) {
                manifests.add(
                        Istio.API_VERSION,
                        "DestinationRule",
                        Manifests.metadata(
                                caller.map(name -> name + " to " + host).orElse(host), null, dependency),
                        fields(
                                "host",
                                host,
                                "exportTo",
                                Istio.exportTo(request),
                                "workloadSelector",
                                fields("matchLabels", fields(request.serviceLabel(), caller.orElse(null))),
                                "trafficPolicy",
                                policy));
            }
        });
    }

    /** For one caller's groups, of which the last is for any port. A port's settings inherit nothing, so they are whole. */
    private Map<String, Object> trafficPolicy(List<Group> groups) {
        Rule anyPort = groups.get(groups.size() - 1).forAnyRequest();
        Map<String, Object> usual = settings(anyPort);
        Map<String, Object> budget = request.besideAgents() ? Map.of() : budget(anyPort, groups);
        List<Object> ports = new ArrayList<>();
        for (Group group : groups.subList(0, groups.size() - 1)) {
            Map<String, Object> settings = settings(group.forAnyRequest());
            if (!settings.equals(usual)) {
                Map<String, Object> port = fields("port", fields("number", group.port()));
                port.putAll(settings);
                ports.add(port);
                if (!budget.isEmpty()) {
                    reportLostBudget(group, anyPort);
                }
            }
        }
        usual.putAll(fields("retryBudget", budget, "portLevelSettings", ports));
        return usual;
    }

    private void reportLostBudget(Group port, Rule anyPort) {
        Optional<Policy> source = anyPort.sourceOf(PolicyFields.RETRY);
        if (port.rules().stream()
                .anyMatch(rule -> rule.sourceOf(PolicyFields.RETRY).equals(source))) {
            leaveOutBudget(
                    report.on(anyPort, PolicyFields.RETRY),
                    "Port " + port.port()
                            + " has its own ejection or limit, and Istio gives such a port no retry budget.");
        }
    }

    private static void leaveOutBudget(SectionReport notes, String reason) {
        notes.leftOut(RetryFields.BUDGET_PERCENT, reason);
        notes.leftOut(RetryFields.BUDGET_MINIMUM, reason);
    }

    private Map<String, Object> settings(Rule rule) {
        Map<String, Object> ejection = Ejection.of(rule, "consecutive5xxErrors", report);
        if (!ejection.isEmpty()) {
            report.note(LOCALITY);
        }
        return fields(
                "connectionPool",
                fields("http", fields("http2MaxRequests", request.besideAgents() ? null : limit(rule))),
                "outlierDetection",
                ejection);
    }

    private @Nullable Integer limit(Rule rule) {
        SectionReport notes = report.on(rule, PolicyFields.BULKHEAD);
        Sourced<BulkheadPolicy> bulkhead = rule.sections().bulkhead();
        if (bulkhead == null) {
            return null;
        }
        notes.carried(BulkheadFields.MAX_CONCURRENT, "Each proxy's http2MaxRequests, which limits HTTP/1.1 too.");
        String sharing = "All the requests to one port of one host share a limit, and no others.";
        if (bulkhead.section().shared() && bulkhead.source().endpoint().contains("/")) {
            notes.carried(BulkheadFields.SHARED, sharing);
        } else {
            notes.approximated(BulkheadFields.SHARED, sharing);
        }
        return bulkhead.section().maxConcurrent();
    }

    private Map<String, Object> budget(Rule anyRequest, List<Group> groups) {
        Optional<Policy> source = anyRequest.sourceOf(PolicyFields.RETRY);
        groups.stream()
                .flatMap(group -> group.rules().stream())
                .filter(rule -> !rule.sourceOf(PolicyFields.RETRY).equals(source))
                .map(rule -> RouteRetries.of(rule, report))
                .filter(Objects::nonNull)
                .forEach(narrower -> leaveOutBudget(
                        narrower.notes(),
                        "Istio has one budget for a host, and this policy covers only some of its requests."));

        RouteRetries retries = RouteRetries.of(anyRequest, report);
        OptionalDouble percent = retries == null ? OptionalDouble.empty() : retries.budgetPercent();
        return retries == null || percent.isEmpty()
                ? Map.of()
                : fields(
                        "percent",
                        Numbers.plain(percent.getAsDouble()),
                        "minRetryConcurrency",
                        retries.budgetMinimum());
    }
}
