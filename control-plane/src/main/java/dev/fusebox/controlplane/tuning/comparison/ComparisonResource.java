package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.tuning.candidate.Candidates;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

/** The route that compares. */
@Path("comparisons")
@Tag(name = "Tuning")
public class ComparisonResource {
    private final Candidates candidates;
    private final Comparisons comparisons;

    ComparisonResource(Candidates candidates, Comparisons comparisons) {
        this.candidates = candidates;
        this.comparisons = comparisons;
    }

    @GET
    @Path("{name}")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "How a policy's shadow or canary is doing beside the live version")
    public Comparison get(@RestPath String name) {
        return comparisons.of(candidates.named(name));
    }
}
