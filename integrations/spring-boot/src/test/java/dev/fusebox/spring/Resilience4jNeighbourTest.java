package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Fusebox;
import dev.fusebox.testing.ScriptedServer;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.client.circuitbreaker.CircuitBreakerFactory;
import org.springframework.cloud.client.circuitbreaker.ReactiveCircuitBreakerFactory;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Mono;

/** The starter is added to a Spring Cloud Gateway that has Resilience4j's breakers. */
@Timeout(120)
class Resilience4jNeighbourTest {
    @EnableAutoConfiguration
    static class Application {}

    private static final String ROUTE = "spring.cloud.gateway.server.webflux.routes[0].";

    private static final ScriptedServer server = new ScriptedServer();
    private static ConfigurableApplicationContext context;

    @BeforeAll
    static void start() {
        context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.REACTIVE)
                .properties(
                        "spring.application.name=gateway",
                        "fusebox.url=",
                        "fusebox.http.enabled=true",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "server.shutdown=immediate",
                        "resilience4j.timelimiter.configs.default.timeout-duration=60s",
                        "resilience4j.timelimiter.instances.hasty.timeout-duration=1ms",
                        ROUTE + "id=catalog",
                        ROUTE + "uri=" + server.origin(),
                        ROUTE + "predicates[0]=Path=/**",
                        ROUTE + "filters[0]=CircuitBreaker=catalog")
                .run();
    }

    @AfterAll
    static void stop() {
        server.close();
        context.close();
    }

    @Test
    void aRouteKeepsItsBreaker() throws Exception {
        server.answers(200);
        assertThat(throughGateway()).isEqualTo(200);

        open("catalog");
        assertThat(throughGateway()).isEqualTo(503);
        assertThat(context.getBeansOfType(Fusebox.class)).hasSize(1);
    }

    @Test
    void theFactoriesKeepTheirBreakersAndTimeLimits() {
        CircuitBreakerFactory<?, ?> blocking = context.getBean(CircuitBreakerFactory.class);
        ReactiveCircuitBreakerFactory<?, ?> reactive = context.getBean(ReactiveCircuitBreakerFactory.class);
        open("orders");

        assertThat(blocking.create("orders").<Object>run(() -> "ran", cause -> cause))
                .isInstanceOf(CallNotPermittedException.class);
        assertThat(reactive.create("hasty")
                        .<Object>run(Mono.never(), Mono::just)
                        .block())
                .isInstanceOf(TimeoutException.class);
    }

    private static void open(String id) {
        context.getBean(CircuitBreakerRegistry.class).circuitBreaker(id).transitionToForcedOpenState();
    }

    private static int throughGateway() throws Exception {
        URI item =
                URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/item");
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(HttpRequest.newBuilder(item).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
