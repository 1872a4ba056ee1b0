package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fusebox.Statistics;
import dev.fusebox.testing.HttpStreamingScenarios;
import dev.fusebox.testing.ScriptedServer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.converter.HttpMessageNotWritableException;
import org.springframework.web.client.RestClient;

/** On the JDK's client. */
class RestClientTest extends HttpStreamingScenarios {
    private static final HttpClient JDK =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final RestClient client = FuseboxRequestInterceptor.of(fusebox)
            .addTo(RestClient.builder())
            .requestFactory(factory())
            .build();

    ClientHttpRequestFactory factory() {
        return new JdkClientHttpRequestFactory(JDK);
    }

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        RestClient.RequestBodySpec request = request(HttpMethod.valueOf(method));
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        return (method.equals("GET") ? request : request.body("order"))
                .exchange((sent, response) -> new Reply(
                        response.getStatusCode().value(),
                        new String(response.getBody().readAllBytes(), StandardCharsets.UTF_8)));
    }

    @Override
    protected InputStream open() {
        return request(HttpMethod.GET).exchange((sent, response) -> bodyOf(response), false);
    }

    @Override
    protected int upload(InputStream body) {
        return request(HttpMethod.PUT)
                .body(new InputStreamResource(body))
                .exchange((sent, response) -> response.getStatusCode().value());
    }

    @Test
    void aBodyThatCannotBeConvertedIsNoFailureOfTheDependency() {
        server.answers(200);

        assertThatThrownBy(() -> request(HttpMethod.PUT)
                        .body(out -> {
                            throw new HttpMessageNotWritableException("No serializer");
                        })
                        .retrieve()
                        .toBodilessEntity())
                .hasStackTraceContaining("No serializer");

        assertThat(statistics("PUT"))
                .extracting(Statistics::ignored, Statistics::failures)
                .containsExactly(1L, 0L);
    }

    @Test
    void aStalledBodyThatNobodyReadsDoesNotHoldItsCaller() {
        policy("300ms", Map.of("maxAttempts", 1));
        server.answers(ScriptedServer.STALL);

        CompletableFuture<Throwable> call = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> request(HttpMethod.GET).retrieve().toBodilessEntity()));

        assertThat(call).succeedsWithin(Duration.ofSeconds(30));
    }

    private RestClient.RequestBodySpec request(HttpMethod method) {
        return client.method(method).uri(server.origin() + "/items/{id}", 42);
    }

    static InputStream bodyOf(ClientHttpResponse response) throws IOException {
        return new FilterInputStream(response.getBody()) {
            @Override
            public void close() {
                response.close();
            }
        };
    }
}
