package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The fleet as a whole. */
@Path("/")
@Tag(name = "Fleet")
public class FleetResource {
    private static final Field<String> SERVICE = Field.required("service", Texts.NAME.asSaved(), "");

    @RequestSchema("DismissalRequest")
    private static final Shape DISMISSAL = new Shape(request -> {}, SERVICE);

    private final InstanceCounter counter;
    private final SilentServices silent;
    private final Changes changes;

    FleetResource(InstanceCounter counter, SilentServices silent, Changes changes) {
        this.counter = counter;
        this.silent = silent;
        this.changes = changes;
    }

    @GET
    @Path("fleet")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "Instances by status, refused connections and silent services")
    public FleetSummary summary() {
        return counter.summary();
    }

    @POST
    @Path("dismissals")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Stop showing a silent service, until it returns")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "DismissalRequest")))
    @APIResponse(responseCode = "204", description = "Dismissed")
    public void dismiss(@Context SecurityContext caller, InputStream body) {
        silent.dismiss(DISMISSAL.read(RequestBodies.object(body)).get(SERVICE), Caller.of(caller));
        changes.announce(Topic.values());
    }
}
