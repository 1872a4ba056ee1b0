package dev.fusebox.controlplane.platform.store;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A replica is ready only with a database that it can write to. The pool's own check passes on a read-only one. */
@Readiness
@Singleton
class DatabaseReadiness implements HealthCheck {
    private final DatabaseWatch database;

    DatabaseReadiness(DatabaseWatch database) {
        this.database = database;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Can write to its database")
                .status(!database.isDown())
                .build();
    }
}
