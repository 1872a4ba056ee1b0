package dev.fusebox.mesh;

import static dev.fusebox.mesh.Manifests.fields;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.RateLimitFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A rate limit as Envoy Gateway's: a local one for an instance's, and a global one for the fleet's. */
final class GatewayRateLimit {
    private record Unit(String name, Duration length) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("Second", Duration.ofSeconds(1)),
            new Unit("Minute", Duration.ofMinutes(1)),
            new Unit("Hour", Duration.ofHours(1)));

    private GatewayRateLimit() {}

    static Map<String, Object> of(Rule rule, Report report) {
        SectionReport notes = report.on(rule, PolicyFields.RATE_LIMIT);
        Sourced<RateLimitPolicy> sourced = rule.sections().rateLimit();
        if (sourced == null) {
            return Map.of();
        }
        RateLimitPolicy limit = sourced.section();
        boolean global = limit.scope() == DecisionScope.FLEET;
        if (limit.observeOnly() && !global) {
            String reason = "Only a global limit can observe, so this one is not exported.";
            notes.leftOut(RateLimitFields.OBSERVE_ONLY, reason);
            notes.leaveOutTheRest(reason);
            return Map.of();
        }
        notes.carriedIfWritten(RateLimitFields.OBSERVE_ONLY, "The rule's shadowMode.");
        notes.approximated(RateLimitFields.SHARED, "Each rule of a route has the whole limit, whatever this says.");
        if (global) {
            notes.carried(RateLimitFields.SCOPE, "A global limit, which the gateway's replicas share.");
            report.note("A global rate limit works only if Envoy Gateway's rate limit service is set up.");
        } else {
            notes.approximated(
                    RateLimitFields.SCOPE,
                    "A local limit: one for each replica of the gateway, for all its callers together.");
        }
        Map<String, Object> only = fields("limit", rate(limit, notes), "shadowMode", limit.observeOnly() ? true : null);
        return fields(global ? "global" : "local", fields("rules", List.of(only)));
    }

    private static Map<String, Object> rate(RateLimitPolicy limit, SectionReport notes) {
        Optional<Unit> same =
                UNITS.stream().filter(unit -> unit.length().equals(limit.per())).findFirst();
        if (same.isPresent()) {
            notes.carried(RateLimitFields.PER, "The limit's unit.");
        } else {
            notes.approximated(
                    RateLimitFields.PER,
                    "The gateway counts by the second, minute or hour. It gets the same rate, rounded down, in the shortest"
                            + " of those that holds a whole call.");
        }
        // A span is at most an hour, so an hour always holds one.
        Unit unit = same.or(() ->
                        UNITS.stream().filter(one -> callsIn(one, limit) >= 1).findFirst())
                .orElseThrow();
        notes.approximated(RateLimitFields.CALLS, "The gateway does not count its own retries. " + burst(unit, limit));
        return fields("requests", Math.min(callsIn(unit, limit), Integer.MAX_VALUE), "unit", unit.name());
    }

    private static String burst(Unit unit, RateLimitPolicy limit) {
        if (unit.length().compareTo(limit.per()) <= 0) {
            return "It may let twice the limit pass around the end of a span.";
        }
        return "It counts over a longer span than per, so all the requests of one "
                + unit.name().toLowerCase(Locale.ROOT) + " may start at once, and twice as many around its end.";
    }

    private static long callsIn(Unit unit, RateLimitPolicy limit) {
        return unit.length().multipliedBy(limit.calls()).dividedBy(limit.per());
    }
}
