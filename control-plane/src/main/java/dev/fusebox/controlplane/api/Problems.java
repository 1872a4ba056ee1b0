package dev.fusebox.controlplane.api;

import dev.fusebox.controlplane.store.DatabaseWatch;
import dev.fusebox.controlplane.store.Outages;
import dev.fusebox.internal.format.InvalidFieldException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a REST route into a {@link Problem}. */
public class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    private final DatabaseWatch database;

    Problems(DatabaseWatch database) {
        this.database = database;
    }

    @ServerExceptionMapper
    public Response stated(ProblemException e) {
        return respond(e.problem());
    }

    @ServerExceptionMapper
    public Response invalid(InvalidFieldException e) {
        return respond(Problem.of(400, String.valueOf(e.getMessage()), e.field()));
    }

    @ServerExceptionMapper(UnauthorizedException.class)
    public Response unauthorized() {
        return respond(Problem.of(
                401, "A valid token is needed: send it as \"Authorization: Bearer TOKEN\", or sign in.", null));
    }

    @ServerExceptionMapper(ForbiddenException.class)
    public Response forbidden() {
        return respond(Problem.of(
                403,
                "Your role does not allow that. A viewer can only read, and an agent token only open the agent stream.",
                null));
    }

    @ServerExceptionMapper
    public Response unmatched(WebApplicationException e) {
        int status = e.getResponse().getStatus();
        String detail = switch (status) {
            case 404 -> "There is no such route. /q/openapi lists them.";
            case 405 -> "This route does not take that method. /q/openapi lists what it takes.";
            default -> String.valueOf(e.getMessage());
        };
        return respond(Problem.of(status, detail, null));
    }

    @ServerExceptionMapper
    public Response unexpected(Exception e) {
        if (Outages.describe(e).isPresent() || database.isDown()) {
            return stated(ProblemException.databaseDown());
        }
        LOG.error("A request failed", e);
        return respond(Problem.of(500, "The server failed unexpectedly. Its log has the details.", null));
    }

    private static Response respond(Problem problem) {
        return Response.status(problem.status())
                .type(Problem.MEDIA_TYPE)
                .header(HttpHeaders.WWW_AUTHENTICATE, problem.status() == 401 ? "Bearer" : null)
                .entity(problem)
                .build();
    }
}
