package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * On the shared HTTP port, Quarkus never tells a gRPC service that its client's connection died. The HTTP request does
 * hear of it, so an early route leaves that news in the request's Vert.x context, where the service finds it.
 */
@Singleton
class LostConnections {
    private static final String KEY = LostConnections.class.getName();

    static void whenLost(Context context, Runnable action) {
        Future<?> ended = context.getLocal(KEY);
        ended.onComplete(result -> action.run());
    }

    void watch(@Observes Router router) {
        router.route("/" + ControlPlaneGrpc.SERVICE_NAME + "/*")
                .order(Integer.MIN_VALUE)
                .handler(request -> {
                    Vertx.currentContext().putLocal(KEY, request.addEndHandler());
                    request.next();
                });
    }
}
