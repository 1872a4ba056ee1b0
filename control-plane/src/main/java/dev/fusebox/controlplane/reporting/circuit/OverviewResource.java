package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.internal.policy.Scope;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Collection;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Answers about all circuits together, whose size does not grow with the fleet. */
@Path("/")
@Tag(name = "Circuits")
@RolesAllowed(Permission.READ)
public class OverviewResource {
    private final Circuits circuits;
    private final Overviews overviews;
    private final Matches matches;

    OverviewResource(Circuits circuits, Overviews overviews, Matches matches) {
        this.circuits = circuits;
        this.overviews = overviews;
        this.matches = matches;
    }

    @GET
    @Path("overview")
    @Operation(summary = "The fleet in a few figures, and the dependencies that are in trouble")
    public Overview overview() {
        return overviews.current();
    }

    @GET
    @Path("links")
    @Operation(summary = "Which service calls which dependency: those in trouble first, then those that lead to them")
    public Page<Link> links(
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search, @BeanParam Paging paging) {
        Search words = Search.of(search);
        return paging.slice(Link.mostTellingFirst(circuits.survey()).stream()
                .filter(link -> words.finds(link.service(), link.dependency()))
                .toList());
    }

    @GET
    @Path("matches")
    @Operation(summary = "What a policy or an override with this scope would reach now")
    public Matches.Match matches(
            @RestQuery @Parameter(required = true) @Nullable String endpoint,
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String instance) {
        return matches.of(new Scope(
                Filters.required("endpoint", endpoint),
                Filters.name("service", service),
                Filters.name("instance", instance)));
    }

    @GET
    @Path("endpoints")
    @Operation(summary = "A prefix for each dependency, those in trouble first, and then each endpoint")
    public Page<String> endpoints(
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search, @BeanParam Paging paging) {
        return found(Matches.patterns(circuits.survey()), search, paging);
    }

    @GET
    @Path("services")
    @Operation(summary = "The services that have a circuit")
    public Page<String> services(
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search, @BeanParam Paging paging) {
        return found(Matches.services(circuits.survey()), search, paging);
    }

    private static Page<String> found(Collection<String> names, @Nullable String search, Paging paging) {
        return paging.slice(names.stream().filter(Search.of(search)::finds).toList());
    }
}
