package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.internal.policy.OverrideFields;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import java.util.Collections;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes for shadows and canaries. A candidate goes by its policy's name. */
@Path("candidates")
@Tag(name = "Tuning")
public class CandidateResource {
    private static final String VERSION_HELP = "The candidate's version that the caller saw. Another gets 412.";

    record Ended(String name, long revision) {}

    private final Candidates candidates;
    private final SecurityContext caller;

    CandidateResource(Candidates candidates, SecurityContext caller) {
        this.candidates = candidates;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The shadows and canaries")
    public Page<Candidate> list(@BeanParam Paging paging) {
        return paging.slice(candidates.all());
    }

    @POST
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Try a draft of a saved policy as a shadow or a canary, or a new policy as a canary")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "CandidateRequest")))
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "Started",
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = Candidate.class)))
    public Candidate start(InputStream body) {
        return candidates.start(CandidateFields.START.read(RequestBodies.object(body)), Caller.of(caller));
    }

    @PATCH
    @Path("{name}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Change which instances run a canary, or turn a shadow into one")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "CandidateChange")))
    public Candidate change(
            @RestPath String name,
            @RestQuery @Parameter(description = VERSION_HELP, schema = @Schema(type = SchemaType.INTEGER)) @Nullable
                    String version,
            InputStream body) {
        return candidates.change(
                name,
                Filters.number("version", version),
                CandidateFields.CHANGE.read(RequestBodies.object(body)),
                Caller.of(caller));
    }

    @POST
    @Path("{name}/promotion")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Save it as the policy's next version, for every instance")
    public PolicyVersion promote(
            @RestPath String name,
            @RestQuery @Parameter(description = VERSION_HELP, schema = @Schema(type = SchemaType.INTEGER)) @Nullable
                    String version) {
        return candidates.promote(name, Filters.number("version", version), Caller.of(caller));
    }

    @DELETE
    @Path("{name}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Discard a shadow, or abort a canary")
    public Ended abort(
            @RestPath String name,
            @RestQuery @Parameter(description = VERSION_HELP, schema = @Schema(type = SchemaType.INTEGER)) @Nullable
                    String version,
            @RestQuery @Nullable String reason) {
        String why = OverrideFields.RELEASE
                .read(Collections.singletonMap("reason", reason))
                .find(OverrideFields.OPTIONAL_REASON)
                .orElse(null);
        return new Ended(
                name,
                candidates
                        .abort(name, Filters.number("version", version), why, Caller.of(caller))
                        .number());
    }
}
