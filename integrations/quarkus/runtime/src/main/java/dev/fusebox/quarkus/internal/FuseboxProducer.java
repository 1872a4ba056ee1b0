package dev.fusebox.quarkus.internal;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.spi.CallObserver;
import dev.fusebox.spi.ContextPropagator;
import dev.fusebox.spi.PolicyProperties;
import io.quarkus.arc.DefaultBean;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;

/** The agent, unless the application has its own. It closes with the application, and so with each reload in dev mode. */
@Singleton
public class FuseboxProducer {
    private static final String CLASS_PATH = "classpath:";

    @Produces
    @Singleton
    @DefaultBean
    Fusebox fusebox(FuseboxConfig config, Instance<ContextPropagator> propagators, Instance<CallObserver> observers) {
        Fusebox.Builder builder = Fusebox.builder(config.service()
                .orElseThrow(() -> new IllegalStateException(
                        "Fusebox needs the name of this service: set quarkus.application.name or fusebox.service")));
        builder.controlPlane(config.url().orElse(List.of()).toArray(String[]::new));
        config.token().ifPresent(builder::token);
        config.instance().ifPresent(builder::instance);
        config.caFile().ifPresent(builder::caFile);
        config.cacheDirectory().ifPresent(builder::cacheDirectory);
        config.defaultsFile().ifPresent(location -> defaultsFile(builder, location));
        config.labels().forEach(builder::label);
        propagators.forEach(builder::propagate);
        observers.forEach(builder::observe);
        return builder.defaults(PolicyProperties.read("fusebox.defaults", config.defaults())
                        .toArray(Policy[]::new))
                .build();
    }

    void close(@Disposes Fusebox fusebox) {
        fusebox.close();
    }

    private static void defaultsFile(Fusebox.Builder builder, String location) {
        if (!location.startsWith(CLASS_PATH)) {
            builder.defaultsFile(Path.of(location));
            return;
        }
        String name = location.substring(CLASS_PATH.length()).replaceFirst("^/", "");
        URL resource = Thread.currentThread().getContextClassLoader().getResource(name);
        if (resource == null) {
            throw new IllegalArgumentException("fusebox.defaults-file: there is no " + name + " on the class path");
        }
        builder.defaultsFile(resource);
    }
}
