package dev.fusebox.micrometer;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Publishes the agent's own statistics, so a call costs no more with it than without. A new endpoint's meters appear within
 * five seconds, and an evicted one's go. Thread-safe. Closing it removes the meters, and ends its thread.
 */
public final class FuseboxMetrics implements MeterBinder, AutoCloseable {
    private static final int DEFAULT_MAX_ENDPOINTS = 500;
    private static final Duration REFRESH_INTERVAL = Duration.ofSeconds(5);
    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    private final Map<String, EndpointMeters> endpoints = new HashMap<>();
    private final List<MeterRegistry> registries = new ArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "fusebox-metrics");
        thread.setDaemon(true);
        return thread;
    });
    private final Fusebox fusebox;
    private final int maxEndpoints;
    private final long refreshMillis;
    private final Readings readings;
    private final EndpointSelection selection;
    private boolean warned;

    /** For up to 500 endpoints. */
    public FuseboxMetrics(Fusebox fusebox) {
        this(fusebox, DEFAULT_MAX_ENDPOINTS);
    }

    /** If there are more endpoints than this, the meters go to those that are not closed, and then to the busiest. */
    public FuseboxMetrics(Fusebox fusebox, int maxEndpoints) {
        this(fusebox, maxEndpoints, REFRESH_INTERVAL);
    }

    FuseboxMetrics(Fusebox fusebox, int maxEndpoints, Duration refreshInterval) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.maxEndpoints = maxEndpoints;
        this.refreshMillis = refreshInterval.toMillis();
        this.readings = new Readings(fusebox);
        this.selection = new EndpointSelection(maxEndpoints);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
    public synchronized void bindTo(MeterRegistry registry) {
        if (registries.isEmpty()) {
            timer.scheduleWithFixedDelay(this::findEndpoints, refreshMillis, refreshMillis, TimeUnit.MILLISECONDS);
        }
        registries.add(registry);
        endpoints.values().forEach(meters -> meters.register(registry));
        findEndpoints();
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        endpoints.values().forEach(EndpointMeters::remove);
        endpoints.clear();
        registries.clear();
    }

    synchronized void findEndpoints() {
        if (timer.isShutdown()) {
            return;
        }
        Map<String, Statistics> all = readings.take();
        Set<String> chosen = selection.update(all.values());
        for (String name : List.copyOf(endpoints.keySet())) {
            if (!chosen.contains(name)) {
                Objects.requireNonNull(endpoints.remove(name)).remove();
            }
        }
        all.forEach((name, statistics) -> {
            if (chosen.contains(name) && !endpoints.containsKey(name)) {
                EndpointMeters meters = new EndpointMeters(fusebox.guard(name), readings, statistics);
                endpoints.put(name, meters);
                registries.forEach(meters::register);
            }
        });
        if (all.size() > maxEndpoints && !warned) {
            warned = true;
            LOG.log(
                    System.Logger.Level.WARNING,
                    "There are more than " + maxEndpoints
                            + " endpoints, so only the busiest get meters. Does a name hold an id?");
        }
    }
}
