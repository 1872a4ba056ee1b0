package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.client.MultipartBodyBuilder;
import org.springframework.web.reactive.function.BodyInserter;
import org.springframework.web.reactive.function.BodyInserters;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class RequestBodiesTest {
    private final InputStreamResource stream = new InputStreamResource(InputStream.nullInputStream());

    @Test
    void valuesFormsAndFilesCanBeSentAgain() {
        List<BodyInserter<?, ?>> bodies = List.of(
                BodyInserters.empty(),
                BodyInserters.fromValue(Map.of("items", List.of(1, 2))),
                BodyInserters.fromValue(List.of("order"), new ParameterizedTypeReference<List<String>>() {}),
                BodyInserters.fromPublisher(Mono.just("order"), String.class),
                BodyInserters.fromFormData("item", "42"),
                BodyInserters.fromResource(new FileSystemResource("order.json")),
                multipartOf("order"));

        assertThat(bodies).allMatch(RequestBodies::isRepeatable);
    }

    @Test
    void whatSendingUsesUpCannot() {
        List<BodyInserter<?, ?>> bodies = List.of(
                BodyInserters.fromValue(stream),
                BodyInserters.fromResource(stream),
                BodyInserters.fromValue(DefaultDataBufferFactory.sharedInstance.wrap(new byte[1])),
                BodyInserters.fromPublisher(Flux.just("or", "der"), String.class),
                BodyInserters.fromPublisher(Mono.fromSupplier(() -> "order"), String.class),
                BodyInserters.fromPublisher(Mono.just(stream), InputStreamResource.class),
                multipartOf(stream),
                BodyInserters.fromValue(List.of(1, 2).iterator()),
                (message, context) -> message.setComplete());

        assertThat(bodies).noneMatch(RequestBodies::isRepeatable);
    }

    private static BodyInserter<?, ?> multipartOf(Object part) {
        MultipartBodyBuilder parts = new MultipartBodyBuilder();
        parts.part("order", part);
        return BodyInserters.fromValue(parts.build());
    }
}
