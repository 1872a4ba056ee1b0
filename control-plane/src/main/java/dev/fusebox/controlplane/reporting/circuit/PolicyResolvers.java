package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.reporting.fleet.CodeDefaults;
import dev.fusebox.controlplane.reporting.fleet.DeclaredPolicies;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives resolvers for the policies that are saved now. */
@Singleton
public class PolicyResolvers {
    private final Catalogs catalogs;
    private final CodeDefaults defaults;
    private final DeclaredPolicies declared;

    PolicyResolvers(Catalogs catalogs, CodeDefaults defaults, DeclaredPolicies declared) {
        this.catalogs = catalogs;
        this.defaults = defaults;
        this.declared = declared;
    }

    /** It takes three queries, and is right only for the services of these circuits. */
    public PolicyResolver of(Collection<CircuitName> circuits) {
        PolicyIndex saved = catalogs.latest().savedPolicies();
        Set<String> services = circuits.stream().map(CircuitName::service).collect(Collectors.toSet());
        return new PolicyResolver(
                circuit -> saved.matching(circuit.service(), circuit.endpoint()),
                defaults.ofAll(services),
                declared.ofAll(services));
    }
}
