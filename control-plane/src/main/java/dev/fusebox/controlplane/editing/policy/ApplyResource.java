package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.Problem;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** The routes for policies as code. */
@Path("/")
@Tag(name = "Policies")
public class ApplyResource {
    /** A problem that also has the plan to review. */
    record StalePreview(String type, String title, int status, String detail, String field, Plan plan) {}

    private final ApplyService applies;

    ApplyResource(ApplyService applies) {
        this.applies = applies;
    }

    @POST
    @Path("diffs")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "What an apply of these policies would change")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "ApplyRequest")))
    public Plan diff(InputStream body) {
        return applies.diff(ApplyRequest.read(body));
    }

    @POST
    @Path("applies")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Save many policies as one revision, or none of them")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "ApplyRequest")))
    public Plan apply(@Context SecurityContext caller, InputStream body) {
        return applies.apply(ApplyRequest.read(body), Caller.of(caller));
    }

    @ServerExceptionMapper
    Response stalePreview(StalePreviewException stale) {
        Status status = Status.CONFLICT;
        return Response.status(status)
                .type(Problem.MEDIA_TYPE)
                .entity(new StalePreview(
                        "about:blank",
                        status.getReasonPhrase(),
                        status.getStatusCode(),
                        String.valueOf(stale.getMessage()),
                        "planId",
                        stale.plan()))
                .build();
    }
}
