package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.testing.HttpScenarios;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.BufferingClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.web.client.RestClient;

/** The guard as one interceptor of several, on Apache's client. */
class InterceptorChainTest extends HttpScenarios {
    private final List<List<String>> signatures = new CopyOnWriteArrayList<>();
    private final FuseboxRequestInterceptor guard = FuseboxRequestInterceptor.of(fusebox);
    private RestClient client = signingAfter(guard).build();

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        RestClient.RequestBodySpec request =
                client.method(HttpMethod.valueOf(method)).uri("/items/{id}", 42);
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        return (method.equals("POST") ? request.body("order") : request)
                .exchange((sent, response) -> new Reply(
                        response.getStatusCode().value(),
                        new String(response.getBody().readAllBytes(), StandardCharsets.UTF_8)));
    }

    @Test
    void laterInterceptorsSeeEveryAttemptAfresh() throws Exception {
        ClientHttpRequestInterceptor wrapping = (request, body, execution) -> {
            request.getHeaders().set("Wrapped", "yes");
            return guard.intercept(request, body, execution);
        };
        for (ClientHttpRequestInterceptor first : List.of(guard, guard.isolated(), wrapping)) {
            client = signingAfter(first).build();
            signatures.clear();
            server.answers(503, 200);

            assertThat(get()).isEqualTo(Reply.of(200));
            assertThat(signatures).containsExactly(List.of("attempt 1"), List.of("attempt 2"));
        }
    }

    @Test
    void aBufferedResponseCanStillBeReadTwice() throws Exception {
        client = RestClient.builder()
                .requestFactory(new BufferingClientHttpRequestFactory(RestTemplateTest.apacheWithTwoConnections()))
                .requestInterceptor((request, body, execution) -> {
                    var response = execution.execute(request, body);
                    response.getBody().readAllBytes();
                    return response;
                })
                .requestInterceptor(guard)
                .baseUrl(server.origin())
                .build();
        server.answers(200);

        assertThat(get()).isEqualTo(Reply.of(200));
    }

    private RestClient.Builder signingAfter(ClientHttpRequestInterceptor first) {
        return RestClient.builder()
                .requestFactory(RestTemplateTest.apacheWithTwoConnections())
                .requestInterceptor(first)
                .requestInterceptor((request, body, execution) -> {
                    request.getHeaders().add("Signature", "attempt " + (signatures.size() + 1));
                    signatures.add(request.getHeaders().getValuesAsList("Signature"));
                    return execution.execute(request, body);
                })
                .baseUrl(server.origin());
    }
}
