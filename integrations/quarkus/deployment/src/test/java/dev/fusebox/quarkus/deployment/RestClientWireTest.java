package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.Statistics;
import dev.fusebox.quarkus.RestClientNaming;
import dev.fusebox.spi.PolicySource;
import dev.fusebox.testing.ScriptedServer;
import io.quarkus.test.QuarkusUnitTest;
import io.smallrye.mutiny.helpers.test.AssertSubscriber;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the guard must know of a request beyond its method. Each test has a server and endpoints of its own. */
@Timeout(60)
class RestClientWireTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withApplicationRoot(jar -> jar.addClasses(Stock.class, Shop.class, OnAnotherThread.class)
                    .addPackage(ScriptedServer.class.getPackage()))
            .overrideRuntimeConfigKey("fusebox.http.enabled", "true")
            .overrideRuntimeConfigKey("quarkus.rest-client.stock.url", "http://127.0.0.1:1")
            .overrideRuntimeConfigKey("quarkus.rest-client.stock.disable-default-mapper", "true")
            .overrideRuntimeConfigKey("quarkus.rest-client.stock.connection-pool-size", "1")
            .overrideRuntimeConfigKey("quarkus.rest-client.stock.read-timeout", "600000");

    @Singleton
    static class Shop {
        static PolicySource.Controls controls;

        /** Begins each name, since a server may get the port of an earlier one. */
        static int test;

        @Produces
        @Singleton
        static Fusebox agent() {
            return Fusebox.builder("wire")
                    .policySource(given -> controls = given)
                    .build();
        }

        static void close(@Disposes Fusebox agent) {
            agent.close();
        }

        @Produces
        static RestClientNaming naming() {
            return (method, byDefault) -> method.getName().equals("unguarded") ? null : test + "." + byDefault;
        }

        @Guarded(value = "shop", idempotent = true)
        String around(Supplier<String> request) {
            return request.get();
        }
    }

    @Inject
    @RestClient
    Stock stock;

    @Inject
    Shop shop;

    @Inject
    Fusebox fusebox;

    private ScriptedServer server;
    private String url;

    @BeforeEach
    void start() {
        Shop.test++;
        server = new ScriptedServer();
        url = server.origin();
        policy("30s", 3);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aRestResponseIsJudgedByItsStatus() {
        server.answers(500);
        assertThat(stock.response(url).getStatus()).isEqualTo(500);
        assertThat(stock.uniResponse(url).await().indefinitely().getStatus()).isEqualTo(500);
        assertThat(stock.stageResponse(url).toCompletableFuture().join().getStatus())
                .isEqualTo(500);
        assertCounted("GET", 0, 3, 3);

        server.answers(503, 200);
        assertThat(stock.response(url).getStatus()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "uni", "stage"})
    void aMappersOwnExceptionIsJudgedByTheStatus(String kind) {
        server.answers(404);
        assertThat(causes(catchThrowable(() -> get(kind)))).hasAtLeastOneElementOfType(Stock.Refusal.class);
        assertCounted("GET", 1, 0, 1);

        server.answers(new ScriptedServer.Answer(502, "3600"));
        assertThat(causes(catchThrowable(() -> get(kind)))).hasAtLeastOneElementOfType(Stock.Refusal.class);
        assertCounted("GET", 1, 1, 2);
    }

    @Test
    void soItIsByAnAnnotationOnTheClientOrAroundIt() {
        server.answers(404);

        assertThatThrownBy(() -> stock.annotated(url)).isInstanceOf(Stock.Refusal.class);
        assertThatThrownBy(() -> shop.around(() -> stock.unguarded(url))).isInstanceOf(Stock.Refusal.class);

        assertThat(server.requests).hasSize(2);
        assertThat(fusebox.guard("annotated").statistics().successes()).isOne();
        assertThat(fusebox.guard("shop").statistics().successes()).isOne();
    }

    @Test
    void aKeyThatAFilterMakesUpAllowsARetryAndIsSentAgain() {
        Stock.Keys.SENT.clear();
        server.answers(503, 503, 200);

        assertThat(stock.order(url, "order")).startsWith("200");
        stock.order(url, "order");

        List<String> keys = Stock.Keys.SENT;
        assertThat(keys).hasSize(4).doesNotContainNull();
        assertThat(keys.subList(0, 3)).containsOnly(keys.get(0)).doesNotContain(keys.get(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "uni", "multi", "moved", "movedStage"})
    void aPostWithNoKeyIsSentOnce(String kind) {
        server.answers(503);

        Throwable unused = catchThrowable(() -> post(kind));

        assertCounted("POST", 0, 1, 1);
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "uni", "multi", "movedStage"})
    void norIsItRetriedAfterATimeout(String kind) {
        policy("200ms", 3);
        server.answers(ScriptedServer.HANG);

        assertThat(causes(catchThrowable(() -> post(kind)))).hasAtLeastOneElementOfType(CallTimeoutException.class);

        assertCounted("POST", 0, 1, 1);
    }

    @Test
    void aStreamedBodyIsSentOnceEvenIfTheMethodIsIdempotent() {
        server.answers(503);

        assertThat(stock.upload(url, new ByteArrayInputStream(new byte[] {'a'})).getStatus())
                .isEqualTo(503);
        assertThat(stock.annotatedUpload(url, new ByteArrayInputStream(new byte[] {'b'}))
                        .getStatus())
                .isEqualTo(503);

        assertThat(server.requests).containsExactly("PUT a", "PUT b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "uni", "stage"})
    void aTimeoutEndsTheRequestAndFreesItsConnection(String kind) {
        server.answers(200);
        get(kind);
        policy("300ms", 1);
        server.answers(ScriptedServer.HANG);

        assertThat(causes(catchThrowable(() -> get(kind)))).hasAtLeastOneElementOfType(CallTimeoutException.class);

        eventually().until(() -> statistics("GET").running() == 0);
        policy("30s", 1);
        server.answers(200);
        assertThat(get(kind)).startsWith("200");
    }

    @Test
    void aRequestThatIsCancelledWhileItWaitsForAConnectionIsNeverSentAndKeepsNone() {
        server.answers(ScriptedServer.HANG, 200);
        Future<String> holding = stock.uni(url).subscribeAsCompletionStage();
        eventually().until(() -> server.requests.size() == 1);
        Future<String> waiting = stock.uni(url).subscribeAsCompletionStage();

        waiting.cancel(true);
        holding.cancel(true);

        assertThat(stock.value(url)).startsWith("200");
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aCallerThatIsInterruptedIsNoFailureAndIsNotRetried() throws Exception {
        server.answers(ScriptedServer.HANG);
        FutureTask<Throwable> call = new FutureTask<>(() -> catchThrowable(() -> stock.value(url)));
        Thread caller = new Thread(call);
        caller.start();
        eventually().until(() -> server.requests.size() == 1);

        caller.interrupt();

        assertThat(call.get()).isInstanceOf(CancellationException.class);
        assertCounted("GET", 0, 0, 1);
    }

    @Test
    void aDownloadComesAsItIsSentAndTimesOutIfItStalls() throws IOException {
        server.answers(200);
        stock.value(url);
        policy("1s", 10);
        server.answers(ScriptedServer.PAUSED_JSON);

        try (InputStream body = stock.download(url)) {
            assertThat(body.readNBytes(5)).asString().isEqualTo(ScriptedServer.FIRST);
            assertThatThrownBy(body::read)
                    .isInstanceOf(IOException.class)
                    .hasCauseInstanceOf(CallTimeoutException.class);
        }
        eventually().until(() -> statistics("GET").timeouts() > 0);
    }

    @Test
    void aDownloadsErrorThatStallsGivesUpItsConnectionToTheRetry() throws IOException {
        server.answers(ScriptedServer.STALLED_ERROR, 200);

        try (InputStream body = stock.download(url)) {
            assertThat(body).hasContent(ScriptedServer.bodyOf(200));
        }
    }

    @Test
    void aStreamOfEventsIsGuardedUntilItsHeaders() {
        server.answers(503, ScriptedServer.PAUSED_EVENTS);

        AssertSubscriber<String> events = stock.events(url).subscribe().withSubscriber(AssertSubscriber.create(10));

        assertCounted("GET", 1, 0, 2);
        eventually().untilAsserted(() -> assertThat(statistics("GET").running()).isZero());
        events.assertNotTerminated();
        server.resume();
        events.awaitCompletion();
    }

    @Test
    void aCachedKeyIsServedWhileTheCircuitIsOpen() {
        server.answers(200);
        stock.cached(url);

        Registration open = Shop.controls.forceOpen(host() + "/*");
        assertThat(stock.cached(url)).startsWith("200");
        open.close();

        assertCounted("GET", 1, 0, 1);
    }

    private String get(String kind) {
        return switch (kind) {
            case "value" -> stock.value(url);
            case "uni" -> stock.uni(url).await().indefinitely();
            default -> stock.stage(url).toCompletableFuture().join();
        };
    }

    private Object post(String kind) {
        return switch (kind) {
            case "value" -> stock.post(url);
            case "uni" -> stock.uniPost(url).await().indefinitely();
            case "multi" -> stock.multiPost(url).collect().asList().await().indefinitely();
            case "moved" -> stock.movedPost(url);
            default -> stock.movedStagePost(url).toCompletableFuture().join();
        };
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause);
    }

    private static void policy(String timeout, int attempts) {
        Shop.controls.setPolicies(List.of(Policy.fromMap(Map.of(
                "name",
                "all",
                "endpoint",
                "*",
                "timeout",
                Map.of("perAttempt", timeout),
                "retry",
                Map.of("baseDelay", "1ms", "maxAttempts", attempts)))));
    }

    private String host() {
        return Shop.test + "." + server.authority();
    }

    private Statistics statistics(String method) {
        return fusebox.guard(host() + "/" + method + " /items/42").statistics();
    }

    private void assertCounted(String method, long successes, long failures, long attempts) {
        eventually()
                .untilAsserted(() -> assertThat(statistics(method))
                        .extracting(Statistics::successes, Statistics::failures, Statistics::attempts)
                        .containsExactly(successes, failures, attempts));
    }

    private static ConditionFactory eventually() {
        return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }
}
