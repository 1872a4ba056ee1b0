package dev.fusebox.controlplane.platform.api;

import dev.fusebox.controlplane.platform.store.DatabaseWatch;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Answers at once while the database is known to be down. The stream of notices needs none, and stays up. */
class OutageFilter {
    private final DatabaseWatch database;

    OutageFilter(DatabaseWatch database) {
        this.database = database;
    }

    @ServerRequestFilter
    void refuse(UriInfo uri) {
        if (database.isDown() && !uri.getPath().equals("/stream")) {
            throw ProblemException.databaseDown();
        }
    }
}
