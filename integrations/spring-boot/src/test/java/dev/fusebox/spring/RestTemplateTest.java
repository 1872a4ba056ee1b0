package dev.fusebox.spring;

import dev.fusebox.testing.HttpStreamingScenarios;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.RequestEntity;
import org.springframework.http.ResponseEntity;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.web.client.RestClientResponseException;
import org.springframework.web.client.RestTemplate;

/** On Apache's client, whose reads ignore an interrupt, and with no timeout of its own that could end one in time. */
@SuppressWarnings({"deprecation", "removal"})
class RestTemplateTest extends HttpStreamingScenarios {
    private final RestTemplate template = FuseboxRequestInterceptor.of(fusebox).addTo(new RestTemplate(factory()));

    ClientHttpRequestFactory factory() {
        return apacheWithTwoConnections();
    }

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        HttpHeaders headers = new HttpHeaders();
        if (idempotencyKey != null) {
            headers.add("Idempotency-Key", idempotencyKey);
        }
        RequestEntity.BodyBuilder request = request(HttpMethod.valueOf(method)).headers(headers);
        return exchange(method.equals("GET") ? request.build() : request.body("order"));
    }

    @Override
    protected InputStream open() throws IOException {
        URI uri = template.getUriTemplateHandler().expand(server.origin() + "/items/{id}", 42);
        return RestClientTest.bodyOf(
                template.getRequestFactory().createRequest(uri, HttpMethod.GET).execute());
    }

    @Override
    protected int upload(InputStream body) {
        return exchange(request(HttpMethod.PUT).body(new InputStreamResource(body)))
                .status();
    }

    /** As without a guard, an interrupted caller leaves only when its read ends. */
    @Override
    protected Runnable start() {
        Runnable interrupt = super.start();
        return () -> {
            interrupt.run();
            server.resume();
        };
    }

    private RequestEntity.BodyBuilder request(HttpMethod method) {
        return RequestEntity.method(method, server.origin() + "/items/{id}", 42);
    }

    private Reply exchange(RequestEntity<?> request) {
        try {
            ResponseEntity<String> response = template.exchange(request, String.class);
            return new Reply(response.getStatusCode().value(), response.getBody());
        } catch (RestClientResponseException e) {
            return new Reply(e.getStatusCode().value(), e.getResponseBodyAsString());
        }
    }

    static ClientHttpRequestFactory apacheWithTwoConnections() {
        return new HttpComponentsClientHttpRequestFactory(HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnPerRoute(2)
                        .build())
                .disableAutomaticRetries()
                .build());
    }
}
