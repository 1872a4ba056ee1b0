package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.fleet.CodeDefaults;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.Ports;
import dev.fusebox.internal.policy.VersionedPolicy;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what it takes to resolve many circuits, in two queries. */
@Singleton
public class PolicyResolvers {
    record Saved(Map<String, Object> definition, long version) {}

    private final CodeDefaults defaults;
    private final Sql sql;

    PolicyResolvers(CodeDefaults defaults, Sql sql) {
        this.defaults = defaults;
        this.sql = sql;
    }

    /** It is right only for these circuits, and lacks the saved policies with these names. */
    public PolicyResolver of(Collection<CircuitName> circuits, Collection<String> without) {
        Set<String> endpoints = circuits.stream()
                .flatMap(circuit -> Ports.namesOf(circuit.endpoint()).stream())
                .collect(Collectors.toSet());
        Set<String> services = circuits.stream().map(CircuitName::service).collect(Collectors.toSet());
        List<Saved> saved = sql.query(Saved.class, """
                with given as materialized (select jsonb_array_elements_text(?::jsonb) as endpoint),
                     prefix as materialized (select distinct length(endpoint) - 1 as size from policy where right(endpoint, 1) = '*'),
                     pattern as (select endpoint from given
                                 union select left(endpoint, size) || '*' from given join prefix on size <= length(endpoint)),
                     wanted as (select name from pattern join policy using (endpoint)
                                where service is null or service in (select jsonb_array_elements_text(?::jsonb))
                                except select jsonb_array_elements_text(?::jsonb))
                select definition, version from wanted join policy using (name) join policy_version using (name, version)
                """, endpoints, services, without);
        return new PolicyResolver(
                saved.stream()
                        .map(one -> new VersionedPolicy(Policy.fromSavedMap(one.definition()), one.version()))
                        .toList(),
                defaults.ofAll(services));
    }
}
