package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;

/** The targets, and what has been sent to them. */
@Path("/")
@Tag(name = "Notifications")
@RolesAllowed(Permission.ADMINISTER)
public class NotificationResource {

    /** What anyone who reads the fleet may know of a target. */
    public record TargetProblem(String target, Target.TargetState state, String problem) {}

    private final Targets targets;
    private final Outbox outbox;
    private final Changes changes;
    private final SecurityContext caller;

    NotificationResource(Targets targets, Outbox outbox, Changes changes, SecurityContext caller) {
        this.targets = targets;
        this.outbox = outbox;
        this.changes = changes;
        this.caller = caller;
    }

    @GET
    @Path("notification-targets")
    @Operation(summary = "The targets, by name")
    public Page<Target> targets(@BeanParam Paging paging) {
        return paging.slice(targets.all());
    }

    @POST
    @Path("notification-targets")
    @ResponseStatus(201)
    @Operation(summary = "Add a target")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "TargetRequest")))
    @APIResponse(
            responseCode = "201",
            description = "Added",
            content =
                    @Content(
                            mediaType = "application/json",
                            schema = @Schema(implementation = Targets.NewTarget.class)))
    public Targets.NewTarget add(InputStream body) {
        Targets.NewTarget added = targets.add(TargetFields.SHAPE.read(RequestBodies.object(body)), Caller.of(caller));
        changes.announce(Topic.NOTIFICATIONS, Topic.EVENTS);
        return added;
    }

    @DELETE
    @Path("notification-targets/{id}")
    @Operation(summary = "Remove a target. Its messages stay listed")
    public Target remove(@RestPath String id) {
        Target removed = targets.remove(id, Caller.of(caller));
        changes.announce(Topic.NOTIFICATIONS, Topic.EVENTS);
        return removed;
    }

    @POST
    @Path("notification-targets/{id}/test")
    @Operation(summary = "Send a test message to one target, after those that are waiting for it")
    @APIResponse(responseCode = "204", description = "Queued")
    public void test(@RestPath String id) {
        targets.test(id, Caller.of(caller));
        changes.announce(Topic.NOTIFICATIONS);
    }

    @POST
    @Path("notification-targets/{id}/confirmation")
    @Operation(summary = "Let a target that came from a backup be sent messages again")
    public Target confirm(@RestPath String id) {
        Target confirmed = targets.confirm(id, Caller.of(caller));
        changes.announce(Topic.NOTIFICATIONS, Topic.EVENTS);
        return confirmed;
    }

    @GET
    @Path("notification-problems")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The targets that messages are not reaching, by name")
    public Page<TargetProblem> problems(@BeanParam Paging paging) {
        return paging.slice(targets.all().stream()
                .flatMap(target -> Stream.ofNullable(target.problem())
                        .map(problem -> new TargetProblem(target.name(), target.state(), problem)))
                .toList());
    }

    @GET
    @Path("notifications")
    @Operation(summary = "The messages of the last 30 days and what became of them, newest first")
    public Page<Notification> notifications(@BeanParam Paging paging) {
        return paging.of(
                outbox.before(paging.after(Long::valueOf).orElse(Long.MAX_VALUE), paging.rowsToFetch()),
                Notification::number);
    }
}
