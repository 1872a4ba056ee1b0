package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.testing.HttpStreamingScenarios;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.BodyExtractors;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

class WebClientTest extends HttpStreamingScenarios {
    private final WebClient client = WebClient.builder()
            .clientConnector(new ReactorClientHttpConnector(
                    HttpClient.create(ConnectionProvider.create("two", 2)).disableRetry(true)))
            .filter(FuseboxExchangeFilter.of(fusebox))
            .build();

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        WebClient.RequestBodySpec request = request(HttpMethod.valueOf(method));
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        return (method.equals("GET") ? request : request.bodyValue("order"))
                .exchangeToMono(response -> DataBufferUtils.join(response.bodyToFlux(DataBuffer.class))
                        .map(body -> new Reply(response.statusCode().value(), body.toString(StandardCharsets.UTF_8))))
                .block();
    }

    @Override
    protected InputStream open() {
        return DataBufferUtils.subscriberInputStream(
                request(HttpMethod.GET).exchangeToFlux(response -> response.body(BodyExtractors.toDataBuffers())), 4);
    }

    @Override
    protected int upload(InputStream body) {
        Flux<DataBuffer> buffers = DataBufferUtils.readInputStream(
                        () -> body, DefaultDataBufferFactory.sharedInstance, 16 * 1024)
                .subscribeOn(Schedulers.boundedElastic());
        return request(HttpMethod.PUT)
                .header("Idempotency-Key", "upload-1")
                .body(BodyInserters.fromDataBuffers(buffers))
                .exchangeToMono(response -> Mono.just(response.statusCode().value()))
                .block();
    }

    @Test
    void aFluxIsSentAgainOnlyIfCodeSaysThatItCanBe() {
        server.answers(503, 503, 200);

        for (boolean marked : List.of(false, true)) {
            request(HttpMethod.PUT)
                    .attribute(FuseboxExchangeFilter.IDEMPOTENT, marked)
                    .body(Flux.just("or", "der"), String.class)
                    .exchangeToMono(ClientResponse::releaseBody)
                    .block();
        }

        assertThat(server.requests).containsExactly("PUT order", "PUT order", "PUT order");
    }

    @Test
    void aGuardAroundARequestThatStartsOnAnotherThreadDoesNotMultiplyItsAttempts() {
        server.answers(503);
        Mono<String> later = Mono.delay(Duration.ofMillis(1))
                .flatMap(tick -> request(HttpMethod.GET).retrieve().bodyToMono(String.class));

        assertThatThrownBy(ReactiveCalls.mono(fusebox.guard("outer").idempotent(), later, null)::block)
                .hasMessageContaining("503");

        assertThat(server.requests).hasSize(3);
    }

    private WebClient.RequestBodySpec request(HttpMethod method) {
        return client.method(method).uri(server.origin() + "/items/{id}", 42);
    }
}
