package dev.fusebox.controlplane.platform.web;

import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Gives the dashboard's page for its deep links, and the headers that keep it fresh and its content its own. Every page is
 * one level deep and refers to the rest relatively, so it works under whatever path a proxy gives it.
 */
@Singleton
class DashboardRoutes {
    private static final String PAGE = "/index.html";
    private static final String CONTENT_POLICY =
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    void register(@Observes Router router) {
        router.route().order(RouteConstants.ROUTE_ORDER_BEFORE_DEFAULT - 1).handler(DashboardRoutes::handle);
    }

    private static void handle(RoutingContext request) {
        String path = request.normalizedPath();
        // A file under /assets has its hash in its name. Anything else may differ on the next request.
        boolean lasting = path.startsWith("/assets/");
        request.addHeadersEndHandler(nothing -> {
            MultiMap headers = request.response().headers();
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Content-Security-Policy", CONTENT_POLICY);
            if (!lasting) {
                headers.set(HttpHeaders.CACHE_CONTROL, "no-store");
            }
        });
        boolean reading = request.request().method().equals(HttpMethod.GET)
                || request.request().method().equals(HttpMethod.HEAD);
        if (reading && path.matches("/(?!(api|q)$)[^/.]*")) {
            request.reroute(PAGE);
        } else {
            request.next();
        }
    }
}
