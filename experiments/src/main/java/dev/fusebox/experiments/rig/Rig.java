package dev.fusebox.experiments.rig;

import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service with 100 threads, to which an experiment adds dependencies and routes. It serves one run. */
public final class Rig implements AutoCloseable {
    public static final int THREADS = 100;
    public static final int DEPENDENCY_MILLIS = 50;

    private static final int DEPENDENCY_THREADS = 2 * THREADS;

    private final Stopwatch stopwatch = new Stopwatch();
    private final Driver driver = new Driver(stopwatch);
    private final HttpClient http = newClient();
    private final Server service = new Server(THREADS);
    private final List<Server> servers = new ArrayList<>(List.of(service));
    private final @Nullable Fusebox fusebox;

    Rig(List<Policy> policies) throws IOException {
        fusebox = policies.isEmpty() ? null : plainLibrary(policies);
        driver.watch(Probe.BUSY_THREADS, service.busyThreads()::read);
    }

    /** Starts a dependency that answers with its own name, in 50 ms unless a fault strikes. */
    public Dependency dependency(String name, Fault... faults) throws IOException {
        Server server = new Server(DEPENDENCY_THREADS);
        servers.add(server);
        URI uri = server.serve(name, () -> {
            for (Fault fault : faults) {
                fault.apply(stopwatch);
            }
            Thread.sleep(DEPENDENCY_MILLIS);
            return name;
        });
        Gauge waiting = new Gauge();
        Guard guard = fusebox == null ? null : fusebox.guard(name).idempotent();
        driver.watch(Probe.threadsHeldBy(name), waiting::read);
        driver.watch(Probe.breakerOpen(name), () -> guard == null || guard.state() == CircuitState.CLOSED ? 0 : 1);
        return new Dependency(http, uri, waiting, guard);
    }

    /** Gives the service a route, and that route its load. */
    public void route(String name, int requestsPerSecond, Handler handler) {
        driver.load(name, service.serve(name, handler), requestsPerSecond);
    }

    Recording run(String name, int seconds) throws InterruptedException {
        return driver.run(name, seconds);
    }

    @Override
    public void close() {
        servers.forEach(Server::close);
        if (fusebox != null) {
            fusebox.close();
        }
    }

    static HttpClient newClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    /** The empty list of addresses keeps a FUSEBOX_URL in the shell from joining the service to a fleet. */
    private static Fusebox plainLibrary(List<Policy> policies) {
        return Fusebox.builder("experiment")
                .controlPlane()
                .defaults(policies.toArray(Policy[]::new))
                .build();
    }
}
