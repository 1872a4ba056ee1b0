package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.format.Spelling;
import dev.fusebox.internal.policy.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The finding for a policy that matches no circuit, with the name that may have been meant. */
final class UnmatchedPolicyCheck {
    private UnmatchedPolicyCheck() {}

    /** With no circuit known at all, there is nothing to go by. */
    static List<Advice> of(Policy policy, List<CircuitName> known) {
        Scope scope = Scope.of(policy);
        Set<String> services =
                known.stream().map(CircuitName::service).collect(Collectors.toCollection(LinkedHashSet::new));
        String service = scope.service();
        if (known.isEmpty()) {
            return List.of();
        }
        if (service != null && !services.contains(service)) {
            return advise(
                    policy,
                    "service",
                    Spelling.nearest(service, services),
                    "None of the " + NumberWording.count(services.size(), "known service") + " is named " + service
                            + ".");
        }
        Set<String> endpoints = known.stream()
                .filter(circuit -> scope.reachesService(circuit.service()))
                .map(circuit -> scope.isPrefix() && circuit.endpoint().contains("/")
                        ? circuit.dependency() + "/*"
                        : circuit.endpoint())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return advise(
                policy,
                "endpoint",
                Spelling.nearest(scope.endpoint(), endpoints),
                (service == null ? "No service has" : service + " has not") + " called anything that matches "
                        + scope.endpoint() + ".");
    }

    private static List<Advice> advise(Policy policy, String field, Optional<String> nearest, String message) {
        return List.of(new Advice(
                Advice.Code.MATCHES_NOTHING,
                Advice.Severity.WARNING,
                policy.name(),
                field,
                message + nearest.map(name -> " Did you mean " + name + "?").orElse(""),
                nearest.orElse(null),
                null,
                null));
    }
}
