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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The control plane or the bare broadcast, as a child process with a heap of 1 GB and any {@code JAVA_OPTS}. */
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

    private Server(Path jar, boolean bare, Map<String, String> settings) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        this.bare = bare;
        List<String> words =
                new ArrayList<>(List.of(BIN.resolve("java").toString(), "-Xmx1g", "-XX:+ExitOnOutOfMemoryError"));
        Pattern.compile("\\s+")
                .splitAsStream(System.getenv().getOrDefault("JAVA_OPTS", ""))
                .filter(option -> !option.isEmpty())
                .forEach(words::add);
        words.addAll(List.of("-jar", jar.toString()));
        command = new ProcessBuilder(words)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().putAll(settings);
        command.environment().put(bare ? "QUARKUS_HTTP_PORT" : "FUSEBOX_PORT", String.valueOf(port));
        process = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        awaitListening();
    }

    static Server bare(Path jar) throws IOException, InterruptedException {
        return new Server(jar, true, Map.of());
    }

    /** With an embedded Postgres. */
    static Server controlPlane(Path jar, Path data) throws IOException, InterruptedException {
        return controlPlane(jar, data, Map.of());
    }

    static Server controlPlane(Path jar, Path data, Map<String, String> more) throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(more);
        settings.put("FUSEBOX_DATA_DIR", data.toString());
        settings.put("FUSEBOX_ADMIN_TOKEN", ADMIN_TOKEN);
        settings.put("FUSEBOX_AGENT_TOKEN", AGENT_TOKEN);
        settings.put("FUSEBOX_DRAIN_TIME", "0s");
        return new Server(jar, false, settings);
    }

    boolean isBare() {
        return bare;
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** It does not wait for the port to open. */
    void startAgain() throws IOException {
        process = command.start();
    }

    /** For the bare server. */
    void startAgainAndListenAfter(Duration outage) throws IOException {
        command.environment()
                .put(BareBroadcast.LISTEN_AT, String.valueOf(System.currentTimeMillis() + outage.toMillis()));
        startAgain();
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

    /** Of the server's JVM, so far. */
    Duration ownProcessorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Of those processes of its embedded Postgres that still run. */
    Duration postgresProcessorTime() {
        return postgres().flatMap(one -> one.info().totalCpuDuration().stream()).reduce(Duration.ZERO, Duration::plus);
    }

    Duration processorTime() {
        return ownProcessorTime().plus(postgresProcessorTime());
    }

    /** Postgres detaches from the process that starts it, so it is found by where its binaries are. */
    private Stream<ProcessHandle> postgres() {
        String data = command.environment().get("FUSEBOX_DATA_DIR") + "/";
        return ProcessHandle.allProcesses()
                .filter(one -> one.info().command().orElse("").startsWith(data));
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

    /**
     * Returns the {@link System#nanoTime} at which the first request that it answered was sent. It must answer, since the control
     * plane also opens its port for a moment to see that it is free.
     */
    long awaitListening() throws InterruptedException {
        HttpRequest probe = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/q/health/live"))
                .timeout(Duration.ofSeconds(30))
                .build();
        return repeatUntilAnswered(() ->
                http.sendAsync(probe, HttpResponse.BodyHandlers.discarding()).join());
    }

    /** Returns the {@link System#nanoTime} at which the request was made for the last time. */
    long repeatUntilAnswered(Runnable request) throws InterruptedException {
        AtomicLong sent = new AtomicLong();
        Waiting.until("the server", () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The server has ended");
            }
            sent.set(System.nanoTime());
            try {
                request.run();
                return true;
            } catch (CompletionException unanswered) {
                return false;
            }
        });
        return sent.get();
    }
}
