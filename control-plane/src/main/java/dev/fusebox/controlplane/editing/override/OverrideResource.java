package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.internal.format.Values;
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
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The override and reset routes. */
@Path("/")
@Tag(name = "Overrides")
public class OverrideResource {
    private final Overrides overrides;
    private final Rankings rankings;
    private final Resets resets;
    private final OverrideRequestReader reader;
    private final SecurityContext caller;

    OverrideResource(
            Overrides overrides,
            Rankings rankings,
            Resets resets,
            OverrideRequestReader reader,
            SecurityContext caller) {
        this.overrides = overrides;
        this.rankings = rankings;
        this.resets = resets;
        this.reader = reader;
        this.caller = caller;
    }

    @GET
    @Path("overrides")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The active overrides, newest first, and how each ranks")
    public Page<OverrideOrder> list(
            @RestQuery @Nullable String service, @RestQuery @Nullable String endpoint, @BeanParam Paging paging) {
        String onlyService = Filters.name("service", service);
        String onlyEndpoint = Filters.name("endpoint", endpoint);
        List<OverrideOrder> active = overrides.active();
        List<OverrideOrder> found = active.stream()
                .filter(order ->
                        Filters.passes(onlyService, order.service()) && Filters.passes(onlyEndpoint, order.endpoint()))
                .toList();
        RankedOverrides ranked = rankings.of(active);
        Page<OverrideOrder> page = paging.slice(found);
        return page.with(page.items().stream()
                .map(order -> order.withStanding(ranked.standingOf(order)))
                .toList());
    }

    @POST
    @Path("overrides")
    @RolesAllowed(Permission.OPERATE)
    @ResponseStatus(201)
    @Operation(summary = "Force circuits open or closed, stop their retries, or start a drill")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "OverrideRequest")))
    @APIResponse(
            responseCode = "201",
            description = "Started",
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = OverrideOrder.class)))
    public OverrideOrder start(InputStream body) {
        return overrides.start(reader.read(OverrideFields.START, RequestBodies.object(body)), Caller.of(caller));
    }

    @PATCH
    @Path("overrides/{id}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Extend an override, or change its percentage, delay or reason")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "OverrideChange")))
    public OverrideOrder change(@RestPath String id, InputStream body) {
        return overrides.change(id, OverrideFields.CHANGE.read(RequestBodies.object(body)), Caller.of(caller));
    }

    @DELETE
    @Path("overrides/{id}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Release an override")
    public OverrideOrder release(@RestPath String id, @RestQuery @Nullable String reason) {
        Values request = OverrideFields.RELEASE.read(Collections.singletonMap("reason", reason));
        return overrides.release(
                id, request.find(OverrideFields.OPTIONAL_REASON).orElse(null), Caller.of(caller));
    }

    @POST
    @Path("resets")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Close the matching breakers of the instances connected now, once")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "ResetRequest")))
    public SentReset reset(InputStream body) {
        return resets.order(reader.read(OverrideFields.RESET, RequestBodies.object(body)), Caller.of(caller));
    }
}
