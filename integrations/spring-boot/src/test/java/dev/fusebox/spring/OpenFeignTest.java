package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.testing.FuseboxExtension;
import dev.fusebox.testing.ScriptedServer;
import feign.Feign;
import feign.FeignException;
import feign.RequestLine;
import feign.Retryer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.openfeign.CircuitBreakerNameResolver;
import org.springframework.cloud.openfeign.EnableFeignClients;
import org.springframework.cloud.openfeign.FallbackFactory;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;

/** A whole application whose Feign clients have gone over from Resilience4j to Fusebox. */
@Timeout(120)
class OpenFeignTest {
    @FeignClient(name = "catalog", url = "${origin}", fallbackFactory = CatalogFallback.class)
    interface Catalog {
        @GetMapping("/item")
        String item();
    }

    @FeignClient(name = "stock", url = "${origin}")
    interface Stock {
        @GetMapping("/level")
        String level();
    }

    interface PlainFeign {
        @RequestLine("GET /item")
        String item();
    }

    static class CatalogFallback implements FallbackFactory<Catalog> {
        @Override
        public Catalog create(Throwable cause) {
            return () -> cause.getClass().getSimpleName();
        }
    }

    static class Shop {
        @Guarded(value = "shop", idempotent = true)
        public String call(Supplier<String> client) {
            return client.get();
        }
    }

    @EnableAutoConfiguration
    @EnableFeignClients(clients = {Catalog.class, Stock.class})
    @Import({CatalogFallback.class, Shop.class})
    static class Application {
        @Bean(destroyMethod = "")
        Fusebox fusebox() {
            return kit.fusebox();
        }

        @Bean
        CircuitBreakerNameResolver names() {
            return (client, target, method) -> client + "/" + method.getName();
        }
    }

    @RegisterExtension
    static final FuseboxExtension kit = FuseboxExtension.create();

    private static final ScriptedServer server = new ScriptedServer();
    private static ConfigurableApplicationContext context;

    @BeforeAll
    static void start() {
        context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .properties(
                        "origin=" + server.origin(),
                        "spring.cloud.gateway.server.webflux.enabled=false",
                        "spring.cloud.circuitbreaker.resilience4j.enabled=false",
                        "spring.cloud.openfeign.circuitbreaker.enabled=true")
                .run();
    }

    @AfterAll
    static void stop() {
        server.close();
        context.close();
    }

    @Test
    void aFallbackGetsEveryStatusButOnlyAServersErrorIsAFailure() {
        Statistics before = statistics("catalog/item");
        server.answers(404, 500);

        assertThat(context.getBean(Catalog.class).item()).isEqualTo("NotFound");
        assertThat(context.getBean(Catalog.class).item()).isEqualTo("InternalServerError");
        assertThat(statistics("catalog/item"))
                .extracting(Statistics::successes, Statistics::failures)
                .containsExactly(before.successes() + 1, before.failures() + 1);
    }

    @Test
    void aServerThatHangsFreesTheCaller() {
        server.answers(ScriptedServer.HANG);

        CompletableFuture<String> item = CompletableFuture.supplyAsync(context.getBean(Catalog.class)::item);
        Awaitility.await().atMost(Duration.ofSeconds(30)).until(() -> !server.requests.isEmpty());
        kit.advance(Duration.ofSeconds(1));

        assertThat(item).succeedsWithin(Duration.ofSeconds(30)).isEqualTo("CallTimeoutException");
    }

    @Test
    void aGuardedMethodJudgesFeignsExceptionsByStatus() {
        kit.setPolicies(Policy.builder("shop", "shop")
                .retry(RetryPolicy.builder().build())
                .build());
        Shop shop = context.getBean(Shop.class);
        PlainFeign plain = Feign.builder().retryer(Retryer.NEVER_RETRY).target(PlainFeign.class, server.origin());

        server.answers(404);
        assertThatThrownBy(() -> shop.call(plain::item)).isInstanceOf(FeignException.NotFound.class);
        assertThatThrownBy(() -> shop.call(context.getBean(Stock.class)::level))
                .hasCauseInstanceOf(FeignException.NotFound.class);
        assertThat(statistics("shop").successes()).isEqualTo(2);

        server.answers(503, 200);
        assertThat(shop.call(plain::item)).startsWith("200");

        server.answers(new ScriptedServer.Answer(503, "3600"));
        assertThatThrownBy(() -> shop.call(plain::item)).isInstanceOf(FeignException.class);
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void feignsExceptionForA429PausesTheRateLimitOfAGuardedMethod() {
        kit.setPolicies(Policy.builder("shop", "shop")
                .rateLimit(RateLimitPolicy.builder(100).build())
                .build());
        Shop shop = context.getBean(Shop.class);
        PlainFeign plain = Feign.builder().retryer(Retryer.NEVER_RETRY).target(PlainFeign.class, server.origin());
        server.answers(new ScriptedServer.Answer(429, "30"));

        assertThatThrownBy(() -> shop.call(plain::item)).isInstanceOf(FeignException.class);

        assertThatThrownBy(() -> shop.call(plain::item))
                .isInstanceOfSatisfying(
                        RateLimitedException.class,
                        rejection -> assertThat(rejection.retryAfter()).hasSeconds(30));
    }

    private static Statistics statistics(String endpoint) {
        return kit.fusebox().guard(endpoint).statistics();
    }
}
