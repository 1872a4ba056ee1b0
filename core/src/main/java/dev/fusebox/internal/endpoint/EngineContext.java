package dev.fusebox.internal.endpoint;

import dev.fusebox.Guard;
import dev.fusebox.internal.context.Propagators;
import dev.fusebox.internal.events.Listeners;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.spi.CallObserver;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What all the endpoints of one engine share. */
public record EngineContext(
        Environment environment,
        EndpointObserver observer,
        Listeners listeners,
        FleetClient fleet,
        Propagators propagators,
        List<CallObserver> callObservers,
        System.Logger log,
        Supplier<InstanceConfig> config,
        Function<Endpoint, Guard> guards) {}
