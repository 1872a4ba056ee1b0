package dev.fusebox.benchmarks;

import dev.fusebox.Fusebox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;

/** The control plane that scripts/benchmark has started, and named in the environment. */
final class ControlPlane {
    private ControlPlane() {}

    static Fusebox connectAgent() throws InterruptedException {
        Fusebox fusebox =
                Fusebox.builder("benchmark").cacheDirectory(Path.of("cache")).build();
        if (!fusebox.awaitReady(Duration.ofSeconds(30))) {
            throw new IllegalStateException("The agent got no policies: " + fusebox.linkStatus());
        }
        return fusebox;
    }

    static void savePolicyOf(Scenario scenario) throws IOException, InterruptedException {
        String rateLimit = scenario.hasRateLimit() ? "\"calls\": " + Scenario.CALLS_A_SECOND : "\"enabled\": false";
        if (scenario.hasOnlyRateLimit()) {
            send("PUT", "policies/" + scenario, """
                    {"endpoint": "%s/*", "rateLimit": {%s}}""".formatted(scenario, rateLimit));
            return;
        }
        String window = scenario.hasTimeWindow()
                ? "\"windowTime\": \"" + Scenario.WINDOW_SECONDS + "s\""
                : "\"windowCalls\": " + Scenario.WINDOW_CALLS;
        String timeout = scenario == Scenario.TIMEOUT
                ? "\"perAttempt\": \"" + Scenario.TIMEOUT_SECONDS + "s\""
                : "\"enabled\": false";
        String policy = """
                {"endpoint": "%s",
                 "timeout": {%s},
                 "retry": {"maxAttempts": %d, "ignoreExceptions": ["%s"]},
                 "breaker": {%s, "openFor": "1h"},
                 "rateLimit": {%s},
                 "bulkhead": {"maxConcurrent": %d, "adaptive": %b}}""".formatted(
                        scenario.endpoint(),
                        timeout,
                        Scenario.ATTEMPTS,
                        Work.Broken.class.getName(),
                        window,
                        rateLimit,
                        Scenario.CONCURRENCY,
                        scenario.isAdaptive());
        send("PUT", "policies/" + scenario, policy);
        if (scenario == Scenario.SHADOW) {
            String draft =
                    "{\"name\": \"" + scenario + "\", " + policy.substring(1).replace("1h", "2h");
            send("POST", "candidates", "{\"mode\": \"shadow\", \"policy\": " + draft + "}");
        }
    }

    private static void send(String method, String route, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(System.getenv("FUSEBOX_URL") + "/api/v1/" + route))
                .header("Authorization", "Bearer " + System.getenv("FUSEBOX_ADMIN_TOKEN"))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IOException("The control plane refused a policy: " + response.body());
        }
    }
}
