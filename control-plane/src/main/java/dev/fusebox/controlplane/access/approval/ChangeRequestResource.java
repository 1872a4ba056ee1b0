package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.access.approval.ChangeRequest.ChangeStatus;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.reporting.circuit.PolicyReach;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.policy.OverrideFields;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The routes for the second person. A request is made by the write that has to wait. */
@Path("change-requests")
@Tag(name = "Approval")
public class ChangeRequestResource {
    @RequestSchema("Rejection")
    private static final Shape REJECTION = new Shape(request -> {}, OverrideFields.OPTIONAL_REASON);

    private final ChangeRequests requests;
    private final ChangeRequestRows rows;
    private final Approvers approvers;
    private final PolicyReach reach;
    private final Changes changes;
    private final SecurityContext caller;

    ChangeRequestResource(
            ChangeRequests requests,
            ChangeRequestRows rows,
            Approvers approvers,
            PolicyReach reach,
            Changes changes,
            SecurityContext caller) {
        this.requests = requests;
        this.rows = rows;
        this.approvers = approvers;
        this.reach = reach;
        this.changes = changes;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The change requests of the last 90 days, newest first")
    public Page<ChangeRequest> listRequests(
            @RestQuery @Parameter(schema = @Schema(implementation = ChangeStatus.class)) @Nullable String status,
            @BeanParam Paging paging) {
        return paging.of(
                rows.before(
                        paging.after(Long::valueOf).orElse(Long.MAX_VALUE),
                        Filters.choice("status", status, ChangeStatus.class),
                        paging.rowsToFetch()),
                ChangeRequest::number);
    }

    @GET
    @Path("{number}")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "What one would change, and the calls that it would reach")
    public ChangeReview review(@RestPath String number) {
        ChangeRequest request = requests.named(parse(number));
        List<ProposedChange> asked = rows.changesOf(request.number());
        return new ChangeReview(
                request,
                asked,
                reach.of(asked.stream().flatMap(ProposedChange::sides).toList()),
                request.whyClosed()
                        .or(() -> approvers.obstacle(
                                request, rows.operationOf(request.number()), asked, Caller.of(caller)))
                        .orElse(null));
    }

    @POST
    @Path("{number}/approval")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Approve somebody else's change, which makes it")
    public ChangeRequest approve(@RestPath String number) {
        ChangeRequest approved = requests.approve(parse(number), Caller.of(caller));
        changes.announce(Topic.POLICIES, Topic.EVENTS, Topic.DIVERGENCE);
        return approved;
    }

    @POST
    @Path("{number}/rejection")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Reject a change, or withdraw your own")
    @RequestBody(
            required = false,
            content = @Content(mediaType = "application/json", schema = @Schema(ref = "Rejection")))
    public ChangeRequest reject(@RestPath String number, InputStream body) {
        String reason = REJECTION
                .read(RequestBodies.object(body))
                .find(OverrideFields.OPTIONAL_REASON)
                .orElse(null);
        ChangeRequest rejected = requests.reject(parse(number), reason, Caller.of(caller));
        changes.announce(Topic.POLICIES, Topic.EVENTS);
        return rejected;
    }

    private static long parse(String number) {
        return Objects.requireNonNull(Filters.number("number", number));
    }
}
