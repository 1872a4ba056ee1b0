package dev.fusebox.quarkus.internal;

import dev.fusebox.Fusebox;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.concurrent.CompletableFuture;

/** The agent, once Flyway, Liquibase and Hibernate have done their work on the schema, and before the application's own begins. */
@Singleton
public class StartedAgent {
    private final CompletableFuture<Fusebox> started = new CompletableFuture<>();

    void start(@Observes @Priority(Interceptor.Priority.LIBRARY_BEFORE) StartupEvent event, Fusebox fusebox) {
        started.complete(fusebox);
    }

    CompletableFuture<Fusebox> whenStarted() {
        return started;
    }
}
