package dev.fusebox.demo;

import com.sun.net.httpserver.HttpExchange;
import dev.fusebox.Fusebox;
import dev.fusebox.micrometer.FuseboxMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves each instance's meters, and lists them and the control plane's for Prometheus's HTTP service discovery. */
final class MetricsServer implements AutoCloseable {
    private static final String TARGETS_PATH = "/targets";
    private static final String TARGET = """
            {"targets": ["%s"], "labels": {"__metrics_path__": "%s", "job": "%s", "instance": "%s"}}""";

    private final Map<String, PrometheusMeterRegistry> registriesByPath = new ConcurrentHashMap<>();
    private final List<FuseboxMetrics> binders = new CopyOnWriteArrayList<>();
    private final List<String> targets = new CopyOnWriteArrayList<>();
    private final LoopbackServer server;

    MetricsServer(String controlPlane) throws IOException {
        addTarget(controlPlane, "/q/metrics", "fusebox", "control-plane");
        server = new LoopbackServer(this::answer);
    }

    void add(String service, String instance, Fusebox agent) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        FuseboxMetrics binder = new FuseboxMetrics(agent);
        binder.bindTo(registry);
        binders.add(binder);

        String path = "/metrics/" + instance;
        registriesByPath.put(path, registry);
        addTarget(server.url(), path, service, instance);
    }

    String targetsUrl() {
        return server.url() + TARGETS_PATH;
    }

    @Override
    public void close() {
        server.close();
        binders.forEach(FuseboxMetrics::close);
    }

    private void addTarget(String url, String path, String job, String instance) {
        targets.add(TARGET.formatted(URI.create(url).getAuthority(), path, job, instance));
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        PrometheusMeterRegistry registry = registriesByPath.get(path);
        if (registry != null) {
            LoopbackServer.respond(exchange, 200, "text/plain; version=0.0.4", registry.scrape());
        } else if (path.equals(TARGETS_PATH)) {
            LoopbackServer.respond(exchange, 200, "application/json", "[\n" + String.join(",\n", targets) + "\n]\n");
        } else {
            LoopbackServer.respond(exchange, 404, "text/plain", "GET " + TARGETS_PATH + " or /metrics/INSTANCE.\n");
        }
    }
}
