package dev.fusebox.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an adapter must also do if its client can stream a body, and its caller can give up. */
public abstract class HttpStreamingScenarios extends HttpScenarios {
    /** GETs /items/42, and returns the body as it comes. Closing it closes the response. */
    protected abstract InputStream open() throws Exception;

    /** PUTs a body that can be read only once to /items/42, and returns the status. */
    protected abstract int upload(InputStream body) throws Exception;

    /** Starts a GET in the background, and returns its caller's way to give up. */
    protected Runnable start() {
        FutureTask<Reply> call = new FutureTask<>(this::get);
        new Thread(call).start();
        return () -> call.cancel(true);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noByteOfASlowBodyIsHeldBack(boolean withPolicy) throws Exception {
        if (!withPolicy) {
            controls.setPolicies(List.of());
        }
        server.answers(ScriptedServer.PAUSED_JSON);

        try (InputStream body = open()) {
            assertThat(first(body)).isEqualTo(ScriptedServer.FIRST);
            server.resume();
            assertThat(body).hasContent(ScriptedServer.LAST);
        }
        assertCounted("GET", 1, 0, 1);
    }

    @Test
    void aStreamHoldsNoPlaceAndMayPauseForLongerThanTheTimeout() throws Exception {
        server.answers(200);
        get();
        policy("500ms", Map.of("maxAttempts", 10));
        server.answers(ScriptedServer.PAUSED_EVENTS);

        try (InputStream body = open()) {
            assertThat(first(body)).isEqualTo(ScriptedServer.FIRST);
            FutureTask<byte[]> rest = new FutureTask<>(body::readAllBytes);
            new Thread(rest).start();
            eventually()
                    .during(Duration.ofMillis(700))
                    .untilAsserted(() -> assertThat(statistics("GET"))
                            .extracting(Statistics::successes, Statistics::running)
                            .containsExactly(2L, 0));
            server.resume();
            assertThat(rest.get()).asString(StandardCharsets.UTF_8).isEqualTo(ScriptedServer.LAST);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {ScriptedServer.PAUSED_JSON, ScriptedServer.STALLED_ERROR})
    void theReaderOfAStalledBodyGetsATimeout(int fault) {
        policy("300ms", Map.of("maxAttempts", 1));
        server.answers(fault);

        Throwable thrown = catchThrowable(() -> {
            try (InputStream body = open()) {
                body.readAllBytes();
            }
        });

        assertThat(Stream.iterate(thrown, Objects::nonNull, Throwable::getCause))
                .hasAtLeastOneElementOfType(CallTimeoutException.class);
        eventually()
                .untilAsserted(() -> assertThat(statistics("GET"))
                        .extracting(Statistics::successes, Statistics::failures)
                        .containsExactly(0L, 1L));
    }

    @Test
    void aBodyThatBreaksOffIsAFailureAndIsNotRetried() {
        server.answers(ScriptedServer.BREAK);
        server.resume();

        assertThatThrownBy(this::get).isNotInstanceOf(CallTimeoutException.class);

        assertCounted("GET", 0, 1, 1);
    }

    @Test
    void aBodyThatItsReaderLeavesIsASuccessAndFreesItsConnection() throws Exception {
        server.answers(ScriptedServer.LARGE);

        for (int call = 0; call < 3; call++) {
            try (InputStream body = open()) {
                assertThat(body.read()).isEqualTo('2');
            }
        }

        assertCounted("GET", 3, 0, 3);
    }

    @Test
    void anErrorWhoseBodyNeverEndsOrStallsIsRetried() throws Exception {
        server.answers(ScriptedServer.ENDLESS_ERROR, ScriptedServer.STALLED_ERROR, 200);

        assertThat(get()).isEqualTo(Reply.of(200));
    }

    @Test
    void anUploadStreamsAndIsNotRetried() throws Exception {
        server.answers(503, 200);
        InputStream onceTheServerHasSome = new FilterInputStream(InputStream.nullInputStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) {
                eventually().until(() -> server.received.get() > 0);
                return -1;
            }
        };

        assertThat(upload(new SequenceInputStream(new Zeros(1 << 20), onceTheServerHasSome)))
                .isEqualTo(503);

        assertCounted("PUT", 0, 1, 1);
        assertThat(server.received).hasValue(1 << 20);
    }

    @Test
    void aPutOfAValueIsRetried() throws Exception {
        server.answers(503, 200);

        assertThat(send("PUT", null)).isEqualTo(Reply.of(200));
        assertThat(server.requests).containsExactly("PUT order", "PUT order");
    }

    @Test
    void aServiceThatIsDownOpensNoBreakerForAnotherPortOfItsHost() throws Exception {
        controls.setPolicies(
                List.of(Policy.fromMap(Map.of("name", "all", "endpoint", "*", "breaker", Map.of("minimumCalls", 2)))));
        server.answers(500);
        get();
        get();
        assertThatThrownBy(this::get).hasStackTraceContaining("CircuitOpenException");

        ScriptedServer down = server;
        server = new ScriptedServer();
        down.close();
        server.answers(200);

        assertThat(get()).isEqualTo(Reply.of(200));
    }

    @Test
    void aCallThatItsCallerGivesUpIsSlowAndNoFailure() {
        controls.setPolicies(
                List.of(Policy.fromMap(Map.of("name", "all", "endpoint", "*", "breaker", Map.of("slowAfter", "1ms")))));
        server.answers(ScriptedServer.HANG);
        Runnable giveUp = start();
        eventually().pollDelay(Duration.ofMillis(20)).until(() -> server.requests.size() == 1);

        giveUp.run();

        eventually()
                .untilAsserted(() -> assertThat(statistics("GET"))
                        .extracting(Statistics::slowAttempts, Statistics::failures, Statistics::running)
                        .containsExactly(1L, 0L, 0));
    }

    @Test
    @Timeout(300)
    @EnabledIfSystemProperty(named = "streaming", matches = "true")
    void aSmallHeapIsEnoughForAHugeBodyUpAndDown(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        HttpStreamingScenarios.class.getName(),
                        getClass().getName())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }

        assertThat(Files.readString(log)).contains("Sent 524288000, got 524288000, in 2 guarded calls");
    }

    /** The process with the small heap. Its argument is the adapter's test class. */
    public static void main(String[] arguments) throws Exception {
        try {
            Constructor<?> constructor = Class.forName(arguments[0]).getDeclaredConstructor();
            constructor.setAccessible(true);
            ((HttpStreamingScenarios) constructor.newInstance()).transferHugeBodies();
        } catch (Throwable t) {
            System.getLogger("test").log(System.Logger.Level.ERROR, "The transfer failed", t);
        } finally {
            System.exit(0);
        }
    }

    private void transferHugeBodies() throws Exception {
        policy("4m", Map.of());
        server.answers(200, ScriptedServer.HUGE);
        upload(new Zeros(ScriptedServer.HUGE_BYTES));
        long got;
        try (InputStream body = open()) {
            got = body.transferTo(OutputStream.nullOutputStream());
        }
        long calls = statistics("PUT").attempts() + statistics("GET").attempts();
        System.out.println("Sent " + server.received + ", got " + got + ", in " + calls + " guarded calls");
    }

    private static String first(InputStream body) throws IOException {
        byte[] bytes = new byte[ScriptedServer.FIRST.length()];
        body.readNBytes(bytes, 0, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
