package dev.fusebox.controlplane.platform.live;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Tokens;
import dev.fusebox.controlplane.platform.api.Permission;
import io.smallrye.mutiny.Multi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.SecurityContext;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseHeader;
import org.jboss.resteasy.reactive.RestStreamElementType;

/** Server-sent events that say which lists to fetch again. They carry no data, so their size does not grow with the fleet. */
@Path("stream")
@Tag(name = "Fleet")
public class StreamResource {
    private static final Duration TICK = Duration.ofMillis(40);
    private static final int TICKS_PER_HEARTBEAT = 37;
    /** Ending it reclaims a stream that a proxy holds open for nobody, and makes its reader prove its sign-in again. */
    private static final Duration LIFE = Duration.ofSeconds(30);

    /** An empty list is a heartbeat. */
    public record Notice(List<Topic> changed) {}

    private final Changes changes;
    private final Tokens tokens;

    StreamResource(Changes changes, Tokens tokens) {
        this.changes = changes;
        this.tokens = tokens;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @RestStreamElementType(MediaType.APPLICATION_JSON)
    @ResponseHeader(name = "X-Accel-Buffering", value = "no")
    @Operation(
            summary = "Server-sent events that name the lists that have changed",
            description = "The first names them all. One comes at least every 2 s, and the stream ends after 30 s.")
    @APIResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Notice.class)))
    public Multi<Notice> stream(@Context SecurityContext context) {
        Caller caller = Caller.of(context);
        Supplier<List<Topic>> news = changes.newReader();
        return Multi.createFrom()
                .ticks()
                .every(TICK)
                .onOverflow()
                .drop()
                .select()
                .first(LIFE)
                .select()
                .first(tick -> tokens.isStillValid(caller))
                .onItem()
                .transformToIterable(tick -> {
                    List<Topic> changed = news.get();
                    return changed.isEmpty() && tick % TICKS_PER_HEARTBEAT != 0
                            ? List.of()
                            : List.of(new Notice(changed));
                });
    }
}
