package dev.fusebox.controlplane.history;

import dev.fusebox.controlplane.access.Role;
import dev.fusebox.controlplane.api.Filters;
import dev.fusebox.controlplane.api.Page;
import dev.fusebox.controlplane.api.Paging;
import dev.fusebox.controlplane.history.Timeline.Position;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The timeline. */
@Path("events")
@Tag(name = "Timeline")
public class EventResource {
    private final Timeline timeline;

    EventResource(Timeline timeline) {
        this.timeline = timeline;
    }

    @GET
    @RolesAllowed(Role.READ)
    @Operation(summary = "Transitions, edits and overrides, newest first")
    public Page<Event> list(
            @RestQuery @Parameter(schema = @Schema(implementation = EventType.class)) @Nullable String type,
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String endpoint,
            @RestQuery @Nullable String instance,
            @BeanParam Paging paging) {
        Timeline.Query query = new Timeline.Query(
                Filters.choice("type", type, EventType.class),
                Filters.name("service", service),
                Filters.name("endpoint", endpoint),
                Filters.name("instance", instance));
        Position position = paging.after(EventResource::position).orElse(Position.END);
        return paging.of(
                timeline.before(position, query, paging.rowsToFetch()), event -> event.time() + " " + event.id());
    }

    private static Position position(String cursor) {
        if (!cursor.matches("[12]\\d{3}-.*")) {
            throw new IllegalArgumentException("No event has such a year");
        }
        String[] parts = cursor.split(" ", 2);
        return new Position(Instant.parse(parts[0]), Long.parseLong(parts[1]));
    }
}
