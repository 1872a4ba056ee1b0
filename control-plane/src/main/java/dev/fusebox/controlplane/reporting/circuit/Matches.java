package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.editing.override.RankedOverrides;
import dev.fusebox.controlplane.editing.override.Rankings;
import dev.fusebox.controlplane.platform.store.EndpointSql;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Spelling;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a scope would reach now, and the names that one can be made of. */
@Singleton
class Matches {
    private static final int NAMED = 20;

    /** The preview of a policy or an override. */
    public record Match(
            int circuitCount,
            @Schema(description = "The first twenty.") List<String> endpoints,
            int endpointCount,
            @Schema(description = "The first twenty.") List<String> services,
            int serviceCount,
            int instances,

            @Schema(description = "For one instance, an even share of its service's.")
            double callsPerSecond,

            @Schema(description = "If no endpoint matches, one that may have been meant.") @Nullable
            String nearestEndpoint,

            @Schema(description = "If there is no such service, one that may have been meant.") @Nullable
            String nearestService,

            @Schema(
                    description =
                            "The full force overrides that are more specific, and so would win over one with this scope where they apply.")
            List<OverrideOrder> outrankedBy,

            @Schema(description = "The force-opens on some of these calls.")
            List<OverrideOrder> forcedOpenBy) {}

    record Callers(String service, int instances) {}

    private final Circuits circuits;
    private final Overrides overrides;
    private final Rankings rankings;
    private final Sql sql;

    Matches(Circuits circuits, Overrides overrides, Rankings rankings, Sql sql) {
        this.circuits = circuits;
        this.overrides = overrides;
        this.rankings = rankings;
        this.sql = sql;
    }

    Match of(Scope scope) {
        List<CircuitSummary> all = circuits.survey();
        Map<String, Integer> callers = callers(scope);
        List<CircuitSummary> matched = all.stream()
                .filter(circuit -> callers.containsKey(circuit.service()) && scope.matchesEndpoint(circuit.endpoint()))
                .toList();
        List<String> endpoints = matched.stream()
                .map(CircuitSummary::endpoint)
                .distinct()
                .sorted()
                .toList();
        boolean endpointKnown = all.stream().anyMatch(circuit -> scope.matchesEndpoint(circuit.endpoint()));
        Collection<String> services = services(all);
        RankedOverrides active = rankings.of(overrides.active());
        return new Match(
                matched.size(),
                endpoints.stream().limit(NAMED).toList(),
                endpoints.size(),
                callers.keySet().stream().sorted().limit(NAMED).toList(),
                callers.size(),
                callers.values().stream().mapToInt(Integer::intValue).sum(),
                matched.stream()
                        .mapToDouble(circuit -> circuit.rates().calls()
                                / (scope.instance() == null
                                        ? 1
                                        : circuit.counted().instances().total()))
                        .sum(),
                endpointKnown
                        ? null
                        : Spelling.nearest(scope.endpoint(), patterns(all)).orElse(null),
                scope.service() == null || services.contains(scope.service())
                        ? null
                        : Spelling.nearest(scope.service(), services).orElse(null),
                active.outrankingNew(scope),
                active.forcingOpen(scope));
    }

    /** Each dependency's prefix, those in trouble first, and then every endpoint. */
    static Collection<String> patterns(List<CircuitSummary> circuits) {
        Set<String> patterns = new LinkedHashSet<>();
        circuits.forEach(circuit ->
                patterns.add(circuit.endpoint().contains("/") ? circuit.dependency() + "/*" : circuit.endpoint()));
        circuits.forEach(circuit -> patterns.add(circuit.endpoint()));
        return patterns;
    }

    static Collection<String> services(List<CircuitSummary> circuits) {
        return circuits.stream().map(CircuitSummary::service).collect(Collectors.toCollection(TreeSet::new));
    }

    /** By service, the instances that have called a matching endpoint. */
    private Map<String, Integer> callers(Scope scope) {
        String query = """
                with having_it as materialized (
                    select distinct digest
                    from endpoint_set, jsonb_to_recordset(endpoints) as one (endpoint text), (values (?::text)) as given (pattern)
                    where %s)
                select service, count(*) as instances from agent_presence join having_it on digest = endpoint_set
                where not departed and coalesce(service = ?, true) and coalesce(instance = ?, true)
                group by service
                """.formatted(EndpointSql.matches("pattern", "endpoint"));
        return sql.query(Callers.class, query, scope.endpoint(), scope.service(), scope.instance()).stream()
                .collect(Collectors.toMap(Callers::service, Callers::instances));
    }
}
