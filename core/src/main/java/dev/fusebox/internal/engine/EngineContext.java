package dev.fusebox.internal.engine;

import dev.fusebox.internal.events.Listeners;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.spi.ContextPropagator;
import java.util.List;
import java.util.function.Supplier;

/** What all the endpoints of one engine share. */
record EngineContext(
        Environment environment,
        EndpointObserver observer,
        Listeners listeners,
        List<ContextPropagator> propagators,
        System.Logger log,
        Supplier<InstanceConfig> config) {}
