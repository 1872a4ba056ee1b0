package dev.fusebox.controlplane.platform.api;

import io.quarkus.arc.Arc;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Finds the REST request that the calling thread works for. */
@Singleton
class CurrentRequest {
    private final CurrentVertxRequest current;

    CurrentRequest(CurrentVertxRequest current) {
        this.current = current;
    }

    /** Empty in background work. */
    Optional<RoutingContext> get() {
        return Optional.ofNullable(Arc.container().requestContext().isActive() ? current.getCurrent() : null)
                .filter(request -> request.normalizedPath().startsWith("/api/"));
    }
}
