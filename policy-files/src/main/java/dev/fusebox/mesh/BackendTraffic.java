package dev.fusebox.mesh;

import static dev.fusebox.mesh.Manifests.fields;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.policy.BulkheadFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.RetryFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The settings in a BackendTrafficPolicy. */
final class BackendTraffic {
    /** The gateway's default for connections and for waiting requests. Either would cap a larger bulkhead. */
    private static final int DEFAULT_LIMIT = 1024;

    private static final int HUNDREDTHS_OF_A_PERCENT = 10_000;
    private static final Map<String, Object> NO_RETRIES = Map.of("numRetries", 0);

    private BackendTraffic() {}

    static Map<String, Object> of(Rule rule, boolean besideAgents, Report report) {
        Map<String, Object> healthCheck = fields("passive", Ejection.of(rule, "consecutive5XxErrors", report));
        if (besideAgents) {
            return fields("retry", NO_RETRIES, "healthCheck", healthCheck);
        }
        RouteRetries retries = RouteRetries.of(rule, report);
        RouteTimeouts timeouts = RouteTimeouts.of(rule, retries != null, report);
        // The default of 15 s would cut longer tries short, and 0s lifts it.
        String whole = timeouts.whole() == null && timeouts.perTry() != null ? "0s" : timeouts.whole();
        Map<String, Object> limits = limits(rule, report);
        limits.putAll(fields("retryBudget", retries == null ? null : budget(retries)));
        return fields(
                "timeout",
                fields("http", fields("requestTimeout", whole)),
                "retry",
                retries == null
                        ? NO_RETRIES
                        : retry(retries, timeouts, rule.operation().onlyReads()),
                "circuitBreaker",
                limits,
                "healthCheck",
                healthCheck,
                "rateLimit",
                GatewayRateLimit.of(rule, report));
    }

    private static Map<String, Object> retry(RouteRetries retries, RouteTimeouts timeouts, boolean reads) {
        List<String> triggers = new ArrayList<>(reads ? RouteRetries.NO_ANSWER : RouteRetries.NEVER_ARRIVED);
        List<Integer> statuses =
                reads ? retries.policy().statuses().stream().sorted().toList() : List.of();
        if (reads) {
            retries.notes().carried(RetryFields.STATUSES, "They are retried on the routes of GET and HEAD endpoints.");
        } else {
            retries.notes()
                    .leftOut(
                            RetryFields.STATUSES,
                            "A route's retries cover all its methods, so no status is retried unless a GET or HEAD endpoint has a route of its own.");
        }
        if (!statuses.isEmpty()) {
            triggers.add("retriable-status-codes");
        }
        Map<String, Object> backOff = fields(
                "baseInterval", retries.baseDelay(),
                "maxInterval",
                        retries.notes()
                                .duration(
                                        RetryFields.MAX_DELAY,
                                        retries.policy().maxDelay(),
                                        "The longest wait of the proxy's backoff."));
        return fields(
                "numRetries", retries.count(),
                "retryOn", fields("triggers", triggers, "httpStatusCodes", statuses),
                "perRetry", fields("timeout", timeouts.perTry(), "backOff", backOff));
    }

    private static Map<String, Object> budget(RouteRetries retries) {
        OptionalDouble percent = retries.budgetPercent();
        if (percent.isEmpty()) {
            return Map.of();
        }
        int denominator = percent.getAsDouble() % 1 == 0 ? 100 : HUNDREDTHS_OF_A_PERCENT;
        return fields(
                "percent",
                        fields(
                                "numerator",
                                Math.round(percent.getAsDouble() * denominator / 100),
                                "denominator",
                                denominator),
                "minRetryConcurrency", retries.budgetMinimum());
    }

    private static Map<String, Object> limits(Rule rule, Report report) {
        SectionReport notes = report.on(rule, PolicyFields.BULKHEAD);
        Sourced<BulkheadPolicy> bulkhead = rule.sections().bulkhead();
        if (bulkhead == null) {
            return fields();
        }
        notes.approximated(
                BulkheadFields.MAX_CONCURRENT,
                "The limit of each replica of the gateway, for all its callers together.");
        notes.approximated(BulkheadFields.SHARED, "Each rule of a route has the whole limit, whatever this says.");
        int limit = bulkhead.section().maxConcurrent();
        Integer raised = limit > DEFAULT_LIMIT ? limit : null;
        return fields("maxParallelRequests", limit, "maxConnections", raised, "maxPendingRequests", raised);
    }
}
