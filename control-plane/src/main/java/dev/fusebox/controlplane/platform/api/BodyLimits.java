package dev.fusebox.controlplane.platform.api;

import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.Json;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.OptionalLong;
import java.util.Set;

/** How large a request's body may be. */
@Singleton
class BodyLimits {
    /** Enough for any override, and for signing in. */
    static final int SMALL = 8 << 10;

    static final int USUAL = 1 << 20;
    static final int BULK = 8 << 20;

    private static final Set<String> BULK_ROUTES =
            Set.of("/api/v1/applies", "/api/v1/diffs", "/api/v1/imports", "/api/v1/mesh-exports");

    /** Anyone may try to sign in, so that must cost little. */
    private static final String SIGN_IN = "/api/v1/session";

    static int of(RoutingContext request) {
        String path = request.normalizedPath().replaceFirst("/$", "");
        if (path.equals(SIGN_IN)) {
            return SMALL;
        }
        return BULK_ROUTES.contains(path) ? BULK : USUAL;
    }

    static ProblemException exceeded(int limit) {
        String size = limit < USUAL ? (limit >> 10) + " kB" : (limit >> 20) + " MB";
        return new ProblemException(
                Status.REQUEST_ENTITY_TOO_LARGE, "The request body is larger than the limit of " + size + ".");
    }

    /** Empty for a chunked body. */
    static OptionalLong announcedLength(RoutingContext request) {
        String length = request.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        return length == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(length));
    }

    /** Before they are read into memory, and before Quarkus would refuse the largest without a word. */
    void refuseLargeBodies(@Observes Router router) {
        router.route("/api/*")
                .order(RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT - 1)
                .handler(request -> {
                    if (announcedLength(request).orElse(0) > of(request)) {
                        refuse(request, exceeded(of(request)).problem());
                    } else {
                        request.next();
                    }
                });
    }

    private static void refuse(RoutingContext request, Problem problem) {
        request.response()
                .setStatusCode(problem.status())
                .putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .end(Json.encode(problem));
        // Reading on, into nothing, lets a client that is still sending get as far as the answer.
        request.request().resume();
    }
}
