package dev.fusebox;

import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fusebox.FakeControlPlane.Stream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A disk or a log that stops answering must not keep an override from an agent. */
class StallTest extends AgentFixture {

    @Test
    void overridesArriveAndTheAgentClosesWhileAWriteOfTheCacheHangs() throws InterruptedException {
        CountDownLatch writing = new CountDownLatch(1);
        CompletableFuture<String> diskIsBack = new CompletableFuture<>();
        Path hanging = (Path) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Path.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("getFileSystem")) {
                        writing.countDown();
                        diskIsBack.join();
                    }
                    return method.invoke(cache, arguments);
                });
        try (CapturedLog log = new CapturedLog()) {
            Fusebox agent = start(builder -> builder.cacheDirectory(hanging));
            Stream stream = server.accept();
            stream.push(snapshot(1, HAIR_TRIGGER));
            writing.await();

            stream.push(snapshot(2).setSamePolicies(true).addOverrides(forceOpen("catalog/*")));

            assertThat(agent.guard("catalog/list").state()).isEqualTo(OPEN);
            agent.close();
            await().until(log::lines, lines -> lines.toString().contains("before the newest policies are cached"));
        } finally {
            diskIsBack.complete("");
        }
    }

    @Test
    void overridesArriveWhileTheLogHangsAndItsLinesFollowInOrder() throws InterruptedException {
        try (CapturedLog log = new CapturedLog()) {
            log.stall();
            Fusebox agent = start();
            Guard guard = agent.guard(ENDPOINT);
            Stream stream = server.accept();
            stream.push(snapshot(1, HAIR_TRIGGER));

            stream.push(
                    FakeControlPlane.fromTheFuture(snapshot(2, HAIR_TRIGGER)).addOverrides(forceOpen(ENDPOINT)));

            assertThat(guard.state()).isEqualTo(OPEN);
            log.resume();
            await().untilAsserted(() -> assertThat(log.lines().toString())
                    .containsSubsequence("Connected to", ENDPOINT + " now runs with", "Refusing policy payments v2"));
        }
    }

    /** Opening a named pipe waits for a writer, and none comes until the test is over. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anAgentStartsWithoutACacheWhoseReadHangs() throws Exception {
        try (Fusebox first = start()) {
            server.accept().push(snapshot(1));
        }
        Path file;
        try (var files = Files.list(cache)) {
            file = files.findFirst().orElseThrow();
        }
        Files.delete(file);
        assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor())
                .isZero();

        Fusebox agent = start();
        server.accept().push(snapshot(2).addOverrides(forceOpen(ENDPOINT)));

        assertThat(agent.guard(ENDPOINT).state()).isEqualTo(OPEN);
        Files.newOutputStream(file).close();
    }
}
