package dev.fusebox.controlplane.delivery.admission;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.store.ConnectionSurge;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Has admission stand still while an override is saved, and while any change goes out. */
@Singleton
class ChangesFirst {
    private static final long RENEWAL_MILLIS = 400;

    private final ConnectionSurge surge;

    ChangesFirst(ConnectionSurge surge) {
        this.surge = surge;
    }

    void watchOverrides(@Observes Router router) {
        router.route("/api/v1/overrides*").order(Integer.MIN_VALUE).handler(request -> {
            if (!request.request().method().equals(HttpMethod.GET)) {
                noteUntilAnswered(request);
            }
            request.next();
        });
    }

    void published(@Observes Catalogs.Published published) {
        if (published.continuous()) {
            surge.noteChange();
        }
    }

    private void noteUntilAnswered(RoutingContext request) {
        surge.noteChange();
        long timer = request.vertx().setPeriodic(RENEWAL_MILLIS, id -> surge.noteChange());
        request.addEndHandler(result -> request.vertx().cancelTimer(timer));
    }
}
