package dev.fusebox;

import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fusebox.FakeControlPlane.Stream;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.protocol.v1.Refusal;
import dev.fusebox.protocol.v1.Snapshot;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A service with a heap of 64 MB, under almost as many fleet-wide policies as the control plane takes. */
@Timeout(300)
class ManyPoliciesTest extends AgentFixture {
    private static final int MANY = 9999;

    /** A policy's name and endpoint as strings, and the headers of a few objects. Parsed, it would take kilobytes. */
    private static final int OVERHEAD_BYTES = 250;

    private Process service;
    private BufferedReader answers;

    @AfterEach
    void stop() throws InterruptedException {
        service.destroyForcibly().waitFor();
    }

    @Test
    void unusedPoliciesCostLittleMoreThanTheirBytesAlsoAfterAnEditOfAllAndARestart() throws Exception {
        launch("");
        Stream stream = server.accept();
        stream.push(snapshot(1, policies(10, 2)));
        long before = Long.parseLong(ask("heap"));
        Snapshot.Builder many = snapshot(2, policies(MANY, 3));

        stream.push(many);

        assertThat(ask("call")).isEqualTo("3");
        awaitCached(many);
        assertThat(Long.parseLong(ask("heap")) - before)
                .isLessThan(many.build().getSerializedSize() + (long) MANY * OVERHEAD_BYTES);

        assertThat(stream.push(FakeControlPlane.fromTheFuture(snapshot(3, policies(MANY, 4))))
                        .getRefusalsList())
                .extracting(Refusal::getPolicy)
                .containsExactly("policy-0");
        assertThat(stream.push(snapshot(4).setSamePolicies(true).addOverrides(forceOpen("dependency-0/*")))
                        .getRefusalsList())
                .extracting(Refusal::getPolicy)
                .containsExactly("policy-0");
        assertThat(List.of(ask("call"), ask("state"))).containsExactly("4", "OPEN");

        awaitCached(snapshot(4));
        stop();
        launch("");
        assertThat(List.of(ask("origin"), ask("call"), ask("state"))).containsExactly("CACHE", "4", "OPEN");
    }

    @Test
    void anExportOfThemAllServesAsItsDefaultsUntilTheyArePushed(@TempDir Path folder) throws Exception {
        Path export = folder.resolve("policies.yaml");
        Files.writeString(export, PolicyFiles.write(List.of(policies(MANY, 2))));

        launch(export.toString());

        assertThat(List.of(ask("origin"), ask("call"))).containsExactly("DEFAULTS_FILE", "2");
        server.accept().push(snapshot(1, policies(MANY, 3)));
        assertThat(List.of(ask("origin"), ask("call"))).containsExactly("CONTROL_PLANE", "3");
    }

    private void launch(String defaultsFile) throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SmallService.class.getName(),
                cache.toString());
        java.environment().putAll(Map.of("FUSEBOX_URL", server.url(), "FUSEBOX_DEFAULTS_FILE", defaultsFile));
        service = java.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        answers = service.inputReader(StandardCharsets.UTF_8);
    }

    private void awaitCached(Snapshot.Builder snapshot) {
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(() -> cached().contains(snapshot.getContentId()));
    }

    private String cached() throws IOException {
        try (var files = Files.newDirectoryStream(cache, "*.snapshot");
                var bytes = new GZIPInputStream(
                        Files.newInputStream(files.iterator().next()))) {
            return new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    private String ask(String question) throws IOException {
        service.getOutputStream().write((question + "\n").getBytes(StandardCharsets.UTF_8));
        service.getOutputStream().flush();
        return answers.readLine();
    }

    private static Policy[] policies(int count, int maxAttempts) {
        return IntStream.range(0, count)
                .mapToObj(number -> Policy.fromMap(Map.of(
                        "name", "policy-" + number,
                        "endpoint", "dependency-" + number + (number % 2 == 0 ? "/*" : "/call"),
                        "timeout", Map.of("perAttempt", "1m", "total", "5m"),
                        "breaker", Map.of("failureRatePercent", 50, "windowCalls", 20, "openFor", "30s", "probes", 3),
                        "retry", Map.of("maxAttempts", maxAttempts, "baseDelay", "100ms", "maxDelay", "2s"),
                        "bulkhead", Map.of("maxConcurrent", 20, "maxQueue", 10, "maxWait", "1s", "shared", true))))
                .toArray(Policy[]::new);
    }
}
