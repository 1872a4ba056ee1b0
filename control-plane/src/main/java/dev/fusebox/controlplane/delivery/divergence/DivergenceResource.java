package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.files.PolicyFiles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.SecurityContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The way back after a restore. */
@Path("divergence")
@Tag(name = "Restore")
public class DivergenceResource {
    private static final String ACCEPT =
            "A service whose word counts for the whole fleet, though its token is limited.";
    private static final String REVIEW = "From GET /divergence. Without it, any difference must be confirmed.";

    private final Recovery recovery;
    private final ProgressReader progress;
    private final Changes changes;
    private final SecurityContext caller;

    DivergenceResource(Recovery recovery, ProgressReader progress, Changes changes, SecurityContext caller) {
        this.recovery = recovery;
        this.progress = progress;
        this.changes = changes;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "How what diverged agents hold differs from the database")
    public Divergence differences(@Parameter(description = ACCEPT) @RestQuery Set<String> accept) {
        Reconstruction lost = recovery.reconstruct(accept);
        return new Divergence(
                lost.services.stream().sorted().toList(),
                lost.changedPolicies().stream()
                        .map(name -> new Divergence.PolicyDifference(
                                name,
                                fields(lost.policies.get(name)),
                                fields(lost.storedPolicies.get(name)),
                                lost.sources.get(name)))
                        .toList(),
                lost.changedOverrides().stream()
                        .map(id -> new Divergence.OverrideDifference(
                                id, lost.overrides.get(id), lost.storedOverrides.get(id), lost.sources.get(id)))
                        .toList(),
                lost.notAccepted,
                lost.digest(),
                progress.read());
    }

    @GET
    @Path("progress")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "How far the recovery from a restore has come, without the differences")
    public Progress progress() {
        return progress.read();
    }

    @GET
    @Path("policies")
    @RolesAllowed(Permission.READ)
    @Produces("application/yaml")
    @ResponseHeader(name = "Content-Disposition", value = "attachment; filename=held-policies.yaml")
    @Operation(summary = "Every policy as it would be after an adoption, one YAML document each")
    public String policies(@Parameter(description = ACCEPT) @RestQuery Set<String> accept) {
        return PolicyFiles.write(
                List.copyOf(recovery.reconstruct(accept).policies.values()));
    }

    @POST
    @Path("adoption")
    @RolesAllowed(Permission.ADMINISTER)
    @Operation(summary = "Save the policies and overrides that diverged agents hold, and end those that they do not")
    @APIResponse(responseCode = "204", description = "Adopted")
    public void adopt(
            @Parameter(description = ACCEPT) @RestQuery Set<String> accept,
            @Parameter(description = REVIEW) @RestQuery @Nullable String reviewId) {
        recovery.adopt(accept, reviewId, Caller.of(caller));
        changes.announce(Topic.DIVERGENCE);
    }

    @POST
    @Path("declaration")
    @RolesAllowed(Permission.ADMINISTER)
    @Operation(
            summary =
                    "Declare the database the truth: diverged agents take its snapshots, also those that return later")
    @APIResponse(responseCode = "204", description = "Declared")
    public void declareTruth(
            @Parameter(description = ACCEPT) @RestQuery Set<String> accept,
            @Parameter(description = REVIEW) @RestQuery @Nullable String reviewId) {
        recovery.declareTruth(accept, reviewId, Caller.of(caller));
        changes.announce(Topic.DIVERGENCE);
    }

    private static @Nullable Map<String, Object> fields(@Nullable Policy policy) {
        return policy == null ? null : policy.toMap();
    }
}
