package dev.fusebox.quarkus.internal;

import dev.fusebox.opentelemetry.FuseboxTracing;
import dev.fusebox.spi.CallObserver;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** The build adds it where the application has OpenTelemetry's tracing. */
@Singleton
public class TracingProducer {
    @Produces
    @Singleton
    CallObserver tracing(FuseboxConfig config) {
        return config.tracingEnabled() ? new FuseboxTracing() : () -> null;
    }
}
