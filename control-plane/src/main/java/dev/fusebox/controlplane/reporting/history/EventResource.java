package dev.fusebox.controlplane.reporting.history;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.reporting.history.Timeline.Position;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The timeline. */
@Path("events")
@Tag(name = "Timeline")
public class EventResource {
    private static final int EXPORTED_AT_ONCE = 2000;

    private final Timeline timeline;
    private final ObjectMapper json;

    EventResource(Timeline timeline, ObjectMapper json) {
        this.timeline = timeline;
        this.json = json;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "Transitions, edits and overrides, newest first")
    public Page<Event> list(@BeanParam EventFilter filter, @BeanParam Paging paging) {
        Position position = paging.after(EventResource::position).orElse(Position.END);
        return paging.of(
                timeline.before(position, filter.clauses(), paging.rowsToFetch()),
                event -> event.time() + " " + event.id());
    }

    @GET
    @Path("export")
    @RolesAllowed(Permission.READ)
    @Produces("text/csv;charset=UTF-8")
    @Operation(summary = "All the events that pass the filters, as CSV")
    @APIResponse(responseCode = "200", content = @Content(schema = @Schema(type = SchemaType.STRING)))
    public Response export(@BeanParam EventFilter filter) {
        List<EventFilter.Clause> clauses = filter.clauses();
        Stream<Event> events = Stream.iterate(
                        timeline.before(Position.END, clauses, EXPORTED_AT_ONCE), some -> !some.isEmpty(), some -> {
                            Event last = some.get(some.size() - 1);
                            return timeline.before(new Position(last.time(), last.id()), clauses, EXPORTED_AT_ONCE);
                        })
                .flatMap(List::stream);
        return Response.ok((StreamingOutput) out -> EventSheet.write(events, json, out))
                .header("Content-Disposition", "attachment; filename=timeline.csv")
                .build();
    }

    private static Position position(String cursor) {
        if (!cursor.matches("[12]\\d{3}-.*")) {
            throw new IllegalArgumentException("No event has such a year");
        }
        String[] parts = cursor.split(" ", 2);
        return new Position(Instant.parse(parts[0]), Long.parseLong(parts[1]));
    }
}
