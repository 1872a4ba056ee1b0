package dev.fusebox.controlplane.circuit;

import dev.fusebox.controlplane.access.Role;
import dev.fusebox.controlplane.api.Filters;
import dev.fusebox.controlplane.api.Page;
import dev.fusebox.controlplane.api.Paging;
import dev.fusebox.controlplane.circuit.Circuit.Condition;
import dev.fusebox.controlplane.circuit.Circuits.Counted;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The circuits of the fleet. */
@Path("circuits")
@Tag(name = "Fleet")
public class CircuitResource {
    private final Circuits circuits;

    CircuitResource(Circuits circuits) {
        this.circuits = circuits;
    }

    @GET
    @RolesAllowed(Role.READ)
    @Operation(summary = "The circuits, worst first")
    public Page<Circuit> list(
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String endpoint,
            @RestQuery @Parameter(schema = @Schema(implementation = Condition.class)) @Nullable String state,
            @BeanParam Paging paging) {
        Condition only = Filters.choice("state", state, Condition.class);
        Page<Counted> page = paging.slice(
                circuits.count(Filters.name("service", service), Filters.name("endpoint", endpoint)).stream()
                        .filter(circuit ->
                                Filters.passes(only, circuit.instances().worst()))
                        .toList());
        return new Page<>(circuits.describe(page.items()), page.nextCursor());
    }
}
