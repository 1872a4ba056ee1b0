package dev.fusebox.controlplane.editing.drill;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.OverrideFields;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The drill routes. */
@Path("drills")
@Tag(name = "Overrides")
public class DrillResource {
    /** What one request to end all drills has done. */
    public record EndedDrills(
            List<OverrideOrder> ended,

            @Schema(description = "Those that the caller may not end.")
            List<OverrideOrder> left,

            @Schema(description = "That of the change, or 0 if no drill was ended.")
            long revision) {}

    private final Drills drills;
    private final Overrides overrides;
    private final SecurityContext caller;

    DrillResource(Drills drills, Overrides overrides, SecurityContext caller) {
        this.drills = drills;
        this.overrides = overrides;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(
            summary =
                    "The drills with their results, the active and then the newest first. A filter also narrows the counts")
    public Page<Drill> list(
            @RestQuery @Nullable String service, @RestQuery @Nullable String endpoint, @BeanParam Paging paging) {
        return paging.slice(drills.list(Filters.name("service", service), Filters.name("endpoint", endpoint)));
    }

    @GET
    @Path("{id}")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "One drill with its results")
    public Drill find(@RestPath String id) {
        return drills.find(id);
    }

    @GET
    @Path("{id}/results")
    @RolesAllowed(Permission.READ)
    @Operation(
            summary = "A drill's results for each circuit, those with the most failures that no fallback served first")
    public Page<Drill.DrillResult> results(@RestPath String id, @BeanParam Paging paging) {
        return paging.slice(drills.resultsOf(drills.find(id)));
    }

    @DELETE
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "End every drill")
    public EndedDrills endAll(@RestQuery @Nullable String reason) {
        Values request = OverrideFields.RELEASE.read(Collections.singletonMap("reason", reason));
        List<OverrideOrder> ended = overrides.releaseDrills(
                request.find(OverrideFields.OPTIONAL_REASON).orElse(null), Caller.of(caller));
        return new EndedDrills(
                ended,
                overrides.active().stream()
                        .filter(order -> order.action().isDrill())
                        .toList(),
                ended.stream().mapToLong(OverrideOrder::revision).max().orElse(0));
    }
}
