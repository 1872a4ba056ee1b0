package dev.fusebox.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.GuardedHttpClient;
import dev.fusebox.Statistics;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardedHttpClientTest extends HttpStreamingScenarios {
    private static final HttpClient JDK = HttpClient.newHttpClient();

    @Override
    protected Reply send(String method, String idempotencyKey) throws Exception {
        HttpRequest.Builder request = request()
                .method(method, method.equals("GET") ? BodyPublishers.noBody() : BodyPublishers.ofString("order"));
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        HttpResponse<String> response = exchange(request.build(), BodyHandlers.ofString());
        return new Reply(response.statusCode(), response.body());
    }

    @Override
    protected InputStream open() throws Exception {
        return exchange(request().build(), BodyHandlers.ofInputStream()).body();
    }

    @Override
    protected int upload(InputStream body) throws Exception {
        HttpRequest upload =
                request().PUT(BodyPublishers.ofInputStream(() -> body)).build();
        return exchange(upload, BodyHandlers.discarding()).statusCode();
    }

    @Test
    void aHandlerSeesOnlyTheLastResponse(@TempDir Path folder) throws Exception {
        server.answers(503, 200);
        Path file = exchange(
                        request().build(),
                        BodyHandlers.ofFile(
                                folder.resolve("body"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE))
                .body();
        assertThat(file).hasContent(ScriptedServer.bodyOf(200));

        server.answers(503);
        assertThat(exchange(request().build(), BodyHandlers.ofInputStream()).body())
                .hasContent(ScriptedServer.bodyOf(503));
    }

    @Test
    void aStreamIsSentOnceThoughItsLengthIsStated() throws Exception {
        server.answers(503, 200);
        InputStream stream = new Zeros(5);

        HttpRequest upload = request()
                .PUT(BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(() -> stream), 5))
                .build();

        assertThat(exchange(upload, BodyHandlers.discarding()).statusCode()).isEqualTo(503);
    }

    @Test
    void anArrayOrAFileIsSentAgain(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("body"), "order");
        for (var body : List.of(BodyPublishers.ofFile(file), BodyPublishers.ofByteArray(Files.readAllBytes(file)))) {
            server.answers(503, 200);

            exchange(request().PUT(body).build(), BodyHandlers.discarding());

            assertThat(server.requests).containsExactly("PUT order", "PUT order");
        }
    }

    @Test
    void theBodyOfTheLastErrorStreams() throws Exception {
        server.answers(ScriptedServer.ENDLESS_ERROR);

        HttpResponse<InputStream> response = exchange(request().build(), BodyHandlers.ofInputStream());

        try (InputStream body = response.body()) {
            assertThat(body.readNBytes(100_000)).hasSize(100_000);
        }
        assertCounted("GET", 0, 1, 3);
    }

    @Test
    void theCallOfAStreamEndsAtItsHeadersThoughItsHandlerWaitsForTheEnd() throws Exception {
        server.answers(ScriptedServer.PAUSED_EVENTS);

        Future<HttpResponse<String>> events = client().sendAsync(request().build(), BodyHandlers.ofString());

        assertCounted("GET", 1, 0, 1);
        server.resume();
        assertThat(events.get().body()).isEqualTo(ScriptedServer.FIRST + ScriptedServer.LAST);
    }

    @Test
    void theUserMayNameEndpointsOrLeaveARequestAlone() throws Exception {
        server.answers(200);
        HttpClient http = GuardedHttpClient.of(fusebox, HttpClient.newHttpClient())
                .naming(request -> request.method().equals("GET") ? "catalog/item" : null);

        http.send(request().build(), BodyHandlers.discarding());
        http.send(request().DELETE().build(), BodyHandlers.discarding());

        assertThat(fusebox.statistics()).extracting(Statistics::endpoint).containsExactly("catalog/item");
    }

    <T> HttpResponse<T> exchange(HttpRequest request, HttpResponse.BodyHandler<T> handler) throws Exception {
        return client().send(request, handler);
    }

    HttpClient client() {
        return GuardedHttpClient.of(fusebox, JDK);
    }

    HttpRequest.Builder request() {
        return HttpRequest.newBuilder(URI.create(server.origin() + "/items/42")).version(HttpClient.Version.HTTP_1_1);
    }
}
