package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import dev.fusebox.testing.ScriptedServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.MediaType;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;

/** What a caller does with a body is not held against the dependency, and a body that sending uses up is sent once. */
class CallersOwnBodyTest {
    private final ScriptedServer server = new ScriptedServer();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aResponseThatIsClosedEarlyIsASuccess() {
        server.answers(ScriptedServer.PAUSED_JSON);
        run("3s", (client, fusebox) -> {
            byte[] start =
                    client.get().exchange((sent, response) -> response.getBody().readNBytes(2));

            assertThat(start).asString().isEqualTo("fi");
            await().untilAsserted(() -> assertThat(fusebox.statistics().get(0))
                    .extracting(Statistics::successes, Statistics::failures)
                    .containsExactly(1L, 0L));
        });
    }

    @Test
    void anUploadWhoseSourceBreaksIsNoFailureOfTheDependency() {
        server.answers(200);
        run("30s", (client, fusebox) -> {
            assertThatThrownBy(() -> client.put()
                            .body(out -> {
                                out.write('a');
                                throw new IOException("The user closed the browser");
                            })
                            .retrieve()
                            .toBodilessEntity())
                    .hasStackTraceContaining("The user closed the browser");

            assertThat(fusebox.statistics().get(0))
                    .extracting(Statistics::ignored, Statistics::failures)
                    .containsExactly(1L, 0L);
        });
    }

    @Test
    void jsonFromAnIteratorIsNotSentAgainEmpty() {
        server.answers(503, 200);
        run("30s", (client, fusebox) -> {
            int status = client.put()
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(List.of(1, 2).iterator())
                    .exchange((sent, response) -> response.getStatusCode().value());

            assertThat(server.requests).containsExactly("PUT [1,2]");
            assertThat(status).isEqualTo(503);
        });
    }

    @Test
    void jsonFromAListIsSentAgainWhole() {
        server.answers(503, 200);
        run("30s", (client, fusebox) -> {
            client.put()
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(List.of(1, 2))
                    .retrieve()
                    .toBodilessEntity();

            assertThat(server.requests).containsExactly("PUT [1,2]", "PUT [1,2]");
        });
    }

    @Test
    void aFormWithAStreamInItIsSentOnce() {
        server.answers(503, 200);
        MultiValueMap<String, Object> form = new LinkedMultiValueMap<>();
        form.add("file", new InputStreamResource(new ByteArrayInputStream(new byte[10])));
        run("30s", (client, fusebox) -> {
            int status = client.put()
                    .body(form)
                    .exchange((sent, response) -> response.getStatusCode().value());

            assertThat(status).isEqualTo(503);
            assertThat(server.requests).hasSize(1);
        });
    }

    private void run(String timeout, BiConsumer<RestClient, Fusebox> test) {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class))
                .withPropertyValues(
                        "spring.application.name=shop",
                        "fusebox.defaults.all.endpoint=*",
                        "fusebox.defaults.all.retry.max-attempts=2",
                        "fusebox.defaults.all.timeout.per-attempt=" + timeout)
                .run(context -> test.accept(
                        context.getBean(FuseboxRequestInterceptor.class)
                                .addTo(RestClient.builder())
                                .requestFactory(RestTemplateTest.apacheWithTwoConnections())
                                .baseUrl(server.origin())
                                .build(),
                        context.getBean(Fusebox.class)));
    }
}
