package dev.fusebox.experiments.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Two replicas and their Postgres, each a child process that can be killed and started again. */
final class ControlPlane implements AutoCloseable {
    static final String AGENT_TOKEN = UUID.randomUUID().toString();

    private static final String ADMIN_TOKEN = UUID.randomUUID().toString();
    private static final Path JAR = Path.of("control-plane/target/quarkus-app/quarkus-run.jar");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    final Path directory = Files.createTempDirectory("fusebox-experiment");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int[] ports = {freePort(), freePort()};
    private final int databasePort = freePort();
    private final Map<Integer, Process> byPort = new ConcurrentHashMap<>();
    private final Path embedded = directory.resolve("embedded");

    /** A server runs once by itself, to unpack Postgres and make a database. */
    ControlPlane() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        startServer(ports[0], Map.of("FUSEBOX_DATA_DIR", embedded.toString()));
        awaitReady(0);
        Process first = Objects.requireNonNull(byPort.get(ports[0]));
        first.destroy();
        first.waitFor();
        startPostgres();
        startReplica(0);
        startReplica(1);
        awaitReady(0);
        awaitReady(1);
    }

    /** Both replicas. An agent chooses among them at random, so {@link #urlOf} is for one that is to stay with one. */
    String urls() {
        return urlOf(0) + "," + urlOf(1);
    }

    String urlOf(int replica) {
        return "http://127.0.0.1:" + ports[replica];
    }

    /** Single quotes stand for double. */
    void savePolicy(String name, String json) throws IOException, InterruptedException {
        HttpResponse<String> reply =
                send(0, "PUT", "/api/v1/policies/" + name + "?confirm=true", json.replace('\'', '"'));
        if (reply.statusCode() / 100 != 2) {
            throw new IOException("Saving " + name + " gave " + reply.body());
        }
    }

    String get(String path) throws IOException, InterruptedException {
        return send(0, "GET", "/api/v1" + path, "").body();
    }

    void startReplica(int replica) throws IOException {
        String password =
                Files.readString(embedded.resolve("postgres-password")).strip();
        startServer(
                ports[replica],
                Map.of(
                        "FUSEBOX_DB_URL",
                        "postgres://postgres:" + password + "@127.0.0.1:" + databasePort + "/postgres",
                        "FUSEBOX_DATA_DIR",
                        directory.resolve("replica-" + replica).toString()));
    }

    void killReplica(int replica) {
        kill(ports[replica]);
    }

    void awaitReady(int replica) throws InterruptedException {
        await("a replica", () -> send(replica, "GET", "/q/health/ready", "").statusCode() == 200);
    }

    void startPostgres() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("unshare", "-U"));
        }
        try (Stream<Path> unpacked = Files.list(embedded.resolve("postgres-binaries"))) {
            command.add(
                    unpacked.findFirst().orElseThrow().resolve("bin/postgres").toString());
        }
        command.addAll(List.of(
                "-D", embedded.resolve("postgres").toString(), "-h", "127.0.0.1", "-k", "", "-p", "" + databasePort));
        Path pidFile = embedded.resolve("postgres/postmaster.pid");
        Files.deleteIfExists(pidFile);
        start(databasePort, new ProcessBuilder(command));
        await("Postgres", () -> Files.readString(pidFile).contains("ready"));
    }

    /** It then recovers as after a crash, which empties its unlogged tables. */
    void killPostgres() {
        kill(databasePort);
    }

    @Override
    public void close() {
        List.copyOf(byPort.keySet()).forEach(this::kill);
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException gone) {
            // It has been closed before.
        }
    }

    private void startServer(int port, Map<String, String> settings) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-jar", JAR.toString());
        command.environment().keySet().removeIf(name -> name.startsWith("FUSEBOX_"));
        command.environment().putAll(settings);
        command.environment()
                .putAll(Map.of(
                        "FUSEBOX_PORT",
                        "" + port,
                        "FUSEBOX_DRAIN_TIME",
                        "0s",
                        "FUSEBOX_ADMIN_TOKEN",
                        ADMIN_TOKEN,
                        "FUSEBOX_AGENT_TOKEN",
                        AGENT_TOKEN));
        start(port, command);
    }

    private void start(int port, ProcessBuilder command) throws IOException {
        Path log = Files.createDirectories(Path.of("target/experiments")).resolve("control-plane.log");
        byPort.put(
                port,
                command.redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                        .start());
    }

    private void kill(int port) {
        Process process = byPort.remove(port);
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private HttpResponse<String> send(int replica, String method, String path, String body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(urlOf(replica) + path))
                .header("Authorization", "Bearer " + ADMIN_TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(PATIENCE)
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static void await(String what, Check done) throws InterruptedException {
        long started = System.nanoTime();
        while (System.nanoTime() - started < PATIENCE.toNanos()) {
            try {
                if (done.passes()) {
                    return;
                }
            } catch (IOException notYet) {
                // It is still starting.
            }
            Thread.sleep(100);
        }
        throw new IllegalStateException("Gave up waiting for " + what + "; see target/experiments/control-plane.log");
    }

    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    private interface Check {
        boolean passes() throws IOException, InterruptedException;
    }
}
