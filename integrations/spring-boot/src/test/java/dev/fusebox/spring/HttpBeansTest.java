package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import dev.fusebox.testing.ScriptedServer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;

/** However a RestClient of the application gets its guard, its uploads still stream. */
class HttpBeansTest {
    private final ScriptedServer server = new ScriptedServer();
    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class))
            .withPropertyValues("spring.application.name=shop")
            .withBean(RestClient.Builder.class, RestClient::builder);

    static class OwnClient {
        @Bean
        RestClient client(Fusebox fusebox) {
            return RestClient.builder()
                    .requestInterceptor(FuseboxRequestInterceptor.of(fusebox))
                    .build();
        }
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aBuilderThatIsGuardedAutomaticallyMayBeClonedAndGivenAFactory() {
        assertStreams(
                application.withPropertyValues("fusebox.http.enabled=true"),
                1,
                context -> builderOf(context)
                        .clone()
                        .apply(builder -> builder.requestFactory(new SimpleClientHttpRequestFactory()))
                        .build());
    }

    @Test
    void theGuardMayBeAddedToABuilderByHand() {
        assertStreams(
                application,
                1,
                context -> builderOf(context)
                        .requestInterceptor(context.getBean(FuseboxRequestInterceptor.class))
                        .build());
    }

    @Test
    void theClientItselfMayBeTheBean() {
        assertStreams(
                application.withUserConfiguration(OwnClient.class), 1, context -> context.getBean(RestClient.class));
    }

    @Test
    void aClientMayBeMutated() {
        assertStreams(
                application.withUserConfiguration(OwnClient.class),
                1,
                context -> context.getBean(RestClient.class)
                        .mutate()
                        .build()
                        .mutate()
                        .build());
    }

    @Test
    void aClientWithNoGuardIsLeftAlone() {
        assertStreams(application, 0, context -> builderOf(context).build());
    }

    private void assertStreams(
            ApplicationContextRunner runner, long guarded, Function<ApplicationContext, RestClient> client) {
        server.answers(200);
        runner.run(context -> {
            client.apply(context)
                    .put()
                    .uri(server.origin())
                    .body(out -> {
                        out.write(new byte[1 << 20]);
                        await().until(() -> server.received.get() > 0);
                    })
                    .retrieve()
                    .toBodilessEntity();

            assertThat(context.getBean(Fusebox.class).statistics().stream()
                            .mapToLong(Statistics::attempts)
                            .sum())
                    .isEqualTo(guarded);
        });
    }

    private static RestClient.Builder builderOf(ApplicationContext context) {
        return context.getBean(RestClient.Builder.class);
    }
}
