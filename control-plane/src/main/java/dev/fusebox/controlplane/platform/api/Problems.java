package dev.fusebox.controlplane.platform.api;

import dev.fusebox.controlplane.platform.store.Outages;
import dev.fusebox.internal.format.InvalidFieldException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a REST route into a {@link Problem}. */
public class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);
    private static final String REFUSAL = "fusebox.refusal.";

    private final Outages outages;
    private final AllowedMethods allowed;

    Problems(Outages outages, AllowedMethods allowed) {
        this.outages = outages;
        this.allowed = allowed;
    }

    /** Gives the answer for this request, in case a route refuses its caller with that status. */
    public static void explainRefusal(RoutingContext request, ProblemException reason) {
        request.put(REFUSAL + reason.problem().status(), reason.problem());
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
    public Response unauthorized(RoutingContext request) {
        return refuse(request, 401, "A valid token is needed: send it as \"Authorization: Bearer TOKEN\", or sign in.");
    }

    @ServerExceptionMapper(ForbiddenException.class)
    public Response forbidden(RoutingContext request) {
        return refuse(
                request,
                403,
                "Your role does not allow that. A viewer can only read, and an agent token only open the agent stream.");
    }

    @ServerExceptionMapper
    public Response unmatched(WebApplicationException e, RoutingContext request) {
        int status = e.getResponse().getStatus();
        String detail = switch (status) {
            case 404 -> "There is no such route. /q/openapi lists them.";
            case 405 -> "This route does not take that method. /q/openapi lists what it takes.";
            default -> String.valueOf(e.getMessage());
        };
        return Response.fromResponse(respond(Problem.of(status, detail, null)))
                .header(HttpHeaders.ALLOW, status == 405 ? allowed.at(request.normalizedPath()) : null)
                .build();
    }

    @ServerExceptionMapper
    public Response unexpected(Exception e) {
        if (outages.describe(e).isPresent()) {
            return stated(ProblemException.databaseDown());
        }
        if (Outages.isPoolExhausted(e)) {
            LOG.warn("A request was refused, because all database connections are in use");
            return respond(
                    Problem.of(503, "All of the server's database connections are in use. Try again shortly.", null));
        }
        LOG.error("A request failed", e);
        return respond(Problem.of(500, "The server failed unexpectedly. Its log has the details.", null));
    }

    private static Response refuse(RoutingContext request, int status, String usualDetail) {
        return respond(request.get(REFUSAL + status, Problem.of(status, usualDetail, null)));
    }

    public static Response respond(Problem problem) {
        return Response.status(problem.status())
                .type(Problem.MEDIA_TYPE)
                .header(HttpHeaders.WWW_AUTHENTICATE, problem.status() == 401 ? "Bearer" : null)
                .entity(problem)
                .build();
    }
}
