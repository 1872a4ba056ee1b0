package dev.fusebox.benchmarks.fleet;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The control plane or the bare broadcast, as a child process with a heap of 1 GB. */
final class Server implements AutoCloseable {
    static final String AGENT_TOKEN = UUID.randomUUID().toString();

    static final String ADMIN_TOKEN = UUID.randomUUID().toString();
    private static final Path BIN = Path.of(System.getProperty("java.home"), "bin");

    final int port;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ProcessBuilder command;
    private final boolean bare;
    private volatile Process process;

    /** The bare one has no data directory. */
    Server(Path jar, @Nullable Path data) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        bare = data == null;
        command = new ProcessBuilder(
                        BIN.resolve("java").toString(), "-Xmx1g", "-XX:+ExitOnOutOfMemoryError", "-jar", jar.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment()
                .putAll(
                        bare
                                ? Map.of("QUARKUS_HTTP_PORT", "" + port)
                                : Map.of(
                                        "FUSEBOX_PORT",
                                        "" + port,
                                        "FUSEBOX_DATA_DIR",
                                        "" + data,
                                        "FUSEBOX_ADMIN_TOKEN",
                                        ADMIN_TOKEN,
                                        "FUSEBOX_AGENT_TOKEN",
                                        AGENT_TOKEN,
                                        "FUSEBOX_DRAIN_TIME",
                                        "0s"));
        process = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        awaitListening();
    }

    boolean isBare() {
        return bare;
    }

    void killAndStartAgain() throws IOException, InterruptedException {
        process.destroyForcibly().waitFor();
        process = command.start();
        awaitListening();
    }

    JsonObject send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1" + path))
                .header("Authorization", "Bearer " + ADMIN_TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .timeout(Duration.ofMinutes(2))
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(method + " " + path + " gave " + response.body());
        }
        return new JsonObject(response.body());
    }

    /** Of the server and its embedded Postgres, so far. */
    Duration processorTime() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .flatMap(one -> one.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** The histogram counts live objects, after a full collection, and ends with their total. */
    long liveHeapMegabytes() throws IOException {
        Process jcmd =
                new ProcessBuilder(BIN.resolve("jcmd").toString(), "" + process.pid(), "GC.class_histogram").start();
        String total = jcmd.inputReader()
                .lines()
                .filter(line -> line.startsWith("Total"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) >> 20;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    /** It must answer, since the control plane also opens its port for a moment to see that it is free. */
    private void awaitListening() throws InterruptedException {
        HttpRequest probe = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/q/health/live"))
                .timeout(Duration.ofSeconds(30))
                .build();
        Waiting.until("the server", () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The server has ended");
            }
            return http.sendAsync(probe, HttpResponse.BodyHandlers.discarding())
                    .handle((response, failure) -> failure == null)
                    .join();
        });
    }
}
