package dev.fusebox.demo;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** The services. Each instance has an agent of its own, and makes most of its calls four times a second. */
final class Shop implements AutoCloseable {
    private static final long USUAL_MILLIS_BETWEEN_CALLS = 250;
    private static final List<Service> SERVICES = List.of(
            new Service(
                    "storefront",
                    3,
                    List.of(
                            Use.read("catalog", "list"),
                            Use.read("recommendations", "list"),
                            Use.read("inventory", "stock"),
                            Use.read("maps", "stores").every(1000))),
            new Service(
                    "checkout",
                    2,
                    List.of(
                            Use.write("payments", "charge"),
                            Use.write("inventory", "reserve"),
                            Use.read("recommendations", "add-ons"),
                            Use.read("maps", "address").every(500))),
            new Service(
                    "orders",
                    2,
                    List.of(
                            Use.write("payments", "refund"),
                            Use.read("catalog", "item"),
                            Use.read("shipping", "quote"),
                            Use.read("maps", "route").every(100))),
            new Service(
                    "finder",
                    1,
                    List.of(
                            Use.read("pricing", "quote").every(22),
                            Use.read("search", "query").every(50))),
            new Service("notifier", 6, List.of(Use.write("sms", "send").every(3000))));

    private record Service(String name, int instances, List<Use> uses) {}

    private record Use(String dependency, String operation, boolean repeatable, long millisBetweenCalls) {
        static Use read(String dependency, String operation) {
            return new Use(dependency, operation, true, USUAL_MILLIS_BETWEEN_CALLS);
        }

        static Use write(String dependency, String operation) {
            return new Use(dependency, operation, false, USUAL_MILLIS_BETWEEN_CALLS);
        }

        Use every(long millis) {
            return new Use(dependency, operation, repeatable, millis);
        }
    }

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ScheduledExecutorService customers = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService requests = Executors.newCachedThreadPool();
    private final List<Fusebox> agents = new ArrayList<>();
    private final Map<String, Long> fallbacks = new ConcurrentHashMap<>();

    Shop(String controlPlane, String token, Path cache, Dependencies dependencies, MetricsServer metrics) {
        for (Service service : SERVICES) {
            for (int number = 1; number <= service.instances(); number++) {
                Fusebox fusebox = Fusebox.builder(service.name())
                        .controlPlane(controlPlane)
                        .token(token)
                        .instance(service.name() + "-" + number)
                        .label("zone", number % 2 == 1 ? "east" : "west")
                        .cacheDirectory(cache)
                        .build();
                agents.add(fusebox);
                metrics.add(service.name(), service.name() + "-" + number, fusebox);
                service.uses().forEach(use -> startTraffic(fusebox, use, dependencies.named(use.dependency())));
            }
        }
    }

    String describe() {
        return SERVICES.size() + " services with " + agents.size() + " instances";
    }

    long fallbacksFor(Dependency dependency) {
        return fallbacks.getOrDefault(dependency.name(), 0L);
    }

    @Override
    public void close() {
        customers.shutdownNow();
        requests.shutdownNow();
        agents.parallelStream().forEach(Fusebox::close);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the pool is shut down.
    private void startTraffic(Fusebox fusebox, Use use, Dependency dependency) {
        Guard plain = fusebox.guard(use.dependency() + "/" + use.operation());
        Guard guard =
                use.dependency().equals("search") ? plain.hedged() : use.repeatable() ? plain.idempotent() : plain;
        HttpRequest request = HttpRequest.newBuilder(dependency.uri(use.operation()))
                .method(use.repeatable() ? "GET" : "POST", HttpRequest.BodyPublishers.noBody())
                .build();
        customers.scheduleAtFixedRate(
                () -> requests.execute(() -> serve(guard, request, dependency)),
                ThreadLocalRandom.current().nextLong(use.millisBetweenCalls()),
                use.millisBetweenCalls(),
                TimeUnit.MILLISECONDS);
    }

    private void serve(Guard guard, HttpRequest request, Dependency dependency) {
        try {
            guard.call(() -> fetch(request), failure -> fallBack(dependency));
        } catch (IOException | CancellationException e) {
            // The fallback takes every failure, unless a policy ignores it or the demo is stopping.
        }
    }

    private String fetch(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
        if (response.statusCode() >= 500 || response.statusCode() == 429) {
            throw new IOException(request.uri() + " answered " + response.statusCode());
        }
        return response.body();
    }

    private String fallBack(Dependency dependency) {
        fallbacks.merge(dependency.name(), 1L, Long::sum);
        return "Sorry, " + dependency.name() + " is not available just now.";
    }
}
