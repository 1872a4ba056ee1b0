package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the sections of a policy that a service which uses Resilience4j has no decorator for. */
final class DecoratorCheck {
    private static final Map<String, String> DECORATORS = Map.of(
            "timeout", "time limiter",
            "breaker", "circuit breaker",
            "retry", "retry",
            "rateLimit", "rate limiter",
            "bulkhead", "bulkhead");

    private DecoratorCheck() {}

    /** The resolver has the policy as its draft. A policy for many endpoints is not expected to fit each. */
    static Stream<Advice> of(Policy policy, CircuitName circuit, PolicyResolver drafted) {
        Advice.Severity severity = policy.endpoint().endsWith("*") ? Advice.Severity.INFO : Advice.Severity.WARNING;
        return drafted.declaredBy(circuit).stream()
                .map(declared -> declared.policy().toMap())
                .flatMap(declared -> drafted.resolve(circuit).sections().entrySet().stream()
                        .filter(section -> PolicyResolver.isFromDraft(section.getValue()))
                        .map(Map.Entry::getKey)
                        .filter(section -> !declared.containsKey(section)))
                .map(section -> new Advice(
                        Advice.Code.NO_DECORATOR,
                        severity,
                        policy.name(),
                        section,
                        "This section is not applied in " + circuit.service() + ", which has no Resilience4j "
                                + DECORATORS.getOrDefault(section, "decorator") + " named " + circuit.endpoint() + ".",
                        null,
                        circuit.service(),
                        circuit.endpoint()));
    }
}
