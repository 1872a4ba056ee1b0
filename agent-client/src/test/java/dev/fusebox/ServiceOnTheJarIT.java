package dev.fusebox;

import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.protocol.v1.AgentMessage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service that has only the jar, on a Java without the module of {@code Unsafe}. */
class ServiceOnTheJarIT extends AgentFixture {
    @TempDir
    Path folder;

    private Process service;

    @AfterEach
    void stop() throws InterruptedException {
        service.destroyForcibly().waitFor();
    }

    @Test
    void itReadsItsDefaultsTakesAPushAndRestartsFromItsCacheWithoutAWarning() throws Exception {
        Files.writeString(folder.resolve("defaults.yaml"), "{name: all, endpoint: '*', retry: {maxAttempts: 2}}");
        Policy pushed = Policy.fromMap(Map.of("name", "all", "endpoint", "*", "retry", Map.of("maxAttempts", 3)));

        launch();
        assertThat(ask("origin", "call")).containsExactly("DEFAULTS_FILE", "2");
        FakeControlPlane.Stream stream = server.accept();
        assertThat(stream.next(AgentMessage::hasHello).getHello().getService()).isEqualTo("checkout");
        stream.push(snapshot(1, pushed).addOverrides(forceOpen("dependency-0/*")));
        assertThat(ask("origin", "call", "state")).containsExactly("CONTROL_PLANE", "3", "OPEN");
        assertEndsWithoutAWarning();

        launch();
        assertThat(ask("origin", "call", "state")).containsExactly("CACHE", "3", "OPEN");
        assertEndsWithoutAWarning();
    }

    private void launch() throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=en",
                "--limit-modules=java.base,java.logging",
                "-cp",
                System.getProperty("agent.jar") + File.pathSeparator + "target/test-classes",
                SmallService.class.getName(),
                cache.toString());
        java.environment().put("FUSEBOX_URL", server.url());
        java.environment()
                .put("FUSEBOX_DEFAULTS_FILE", folder.resolve("defaults.yaml").toString());
        service = java.redirectError(folder.resolve("log").toFile()).start();
    }

    private List<String> ask(String... questions) throws IOException {
        List<String> answers = new ArrayList<>();
        for (String question : questions) {
            service.outputWriter().append(question).append('\n').flush();
            answers.add(service.inputReader().readLine());
        }
        return answers;
    }

    private void assertEndsWithoutAWarning() throws IOException, InterruptedException {
        service.getOutputStream().close();
        assertThat(service.waitFor()).isZero();
        assertThat(Files.readAllLines(folder.resolve("log")))
                .filteredOn(line -> !line.endsWith("an operator has forced it"))
                .noneMatch(line -> line.matches("(WARNING|SEVERE|Exception in thread).*"));
    }
}
