package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.EffectivePolicy;
import dev.fusebox.spi.PolicySource;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.client.circuitbreaker.CircuitBreakerFactory;
import org.springframework.cloud.client.circuitbreaker.ReactiveCircuitBreakerFactory;
import org.springframework.cloud.context.scope.refresh.RefreshScope;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import reactor.core.publisher.Mono;

class SpringTest {
    private static final String WITHOUT =
            "spring.autoconfigure.exclude=dev.fusebox.spring.FuseboxAutoConfiguration,dev.fusebox.resilience4j.FuseboxResilience4jAutoConfiguration";

    /** The application's own tests, which must pass with the library and without. */
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class ShopTests {
        ConfigurableApplicationContext shop;

        @AfterAll
        void stop() {
            shop.close();
        }

        @BeforeEach
        void closeBreakers() {
            shop.getBean(CircuitBreakerRegistry.class).getAllCircuitBreakers().forEach(CircuitBreaker::reset);
        }

        @Test
        void annotationsTripOnTheirSettingsAndTellListenersMetersAndTheActuator() throws Exception {
            assertThat(charge(() -> "paid")).isEqualTo("paid");
            assertThatThrownBy(() -> charge(JoinedFixture::fail)).isInstanceOf(UncheckedIOException.class);

            assertThat(charge(JoinedFixture::fail))
                    .as("the third of four fails, and the retry is rejected")
                    .isEqualTo("later");

            assertThat(shop.getBean(Shop.Transitions.class).seen)
                    .contains("payments CLOSED_TO_OPEN")
                    .doesNotContain("removed", "replaced");
            assertThat(gauge("resilience4j.circuitbreaker.failure.rate")).isEqualTo(75);
            assertThat(get("/actuator/circuitbreakerevents/payments").body())
                    .contains("STATE_TRANSITION", "NOT_PERMITTED");
            assertThat(get("/actuator/circuitbreakers").body()).contains("\"failureRateThreshold\":\"75.0%\"");
        }

        @Test
        void aThreadPoolRunsTheMethod() {
            assertThat(shop.getBean(Shop.Payments.class)
                            .report(() -> Thread.currentThread().getName())
                            .join())
                    .startsWith("bulkhead-reports");
        }

        @Test
        void springCloudsBreakersTripAndFallBack() {
            for (int call = 0; call < 2; call++) {
                assertThat(cloud(JoinedFixture::fail)).contains("UncheckedIOException");
                assertThat(reactiveCloud(Mono.fromSupplier(JoinedFixture::fail)))
                        .contains("UncheckedIOException");
            }

            assertThat(cloud(() -> "ran")).contains("CallNotPermittedException");
            assertThat(reactiveCloud(Mono.just("ran"))).contains("CallNotPermittedException");
        }

        @Test
        void theGatewaysFilterTrips() throws Exception {
            for (int call = 0; call < 2; call++) {
                assertThat(get("/through/good").statusCode()).isEqualTo(200);
                assertThat(get("/through/bad").statusCode()).isEqualTo(500);
            }

            assertThat(get("/through/good").statusCode()).isEqualTo(503);
        }

        String charge(Supplier<String> provider) {
            return shop.getBean(Shop.Payments.class).charge(provider);
        }

        String cloud(Supplier<String> call) {
            return shop.getBean(CircuitBreakerFactory.class).create("cloud").run(call, String::valueOf);
        }

        String reactiveCloud(Mono<String> call) {
            return shop.getBean(ReactiveCircuitBreakerFactory.class)
                    .create("cloud")
                    .run(call, thrown -> Mono.just(thrown.toString()))
                    .block();
        }

        double gauge(String name) {
            return shop.getBean(MeterRegistry.class)
                    .get(name)
                    .tag("name", "payments")
                    .gauge()
                    .value();
        }

        HttpResponse<String> get(String path) throws Exception {
            URI address =
                    URI.create("http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port") + path);
            return HttpClient.newHttpClient()
                    .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
        }

        static SpringApplicationBuilder application() {
            return new SpringApplicationBuilder(Shop.class)
                    .properties(Shop.SETTINGS)
                    .properties("logging.level.org.springframework.boot=off");
        }
    }

    @Nested
    class WithoutFusebox extends ShopTests {
        @BeforeAll
        void start() {
            shop = application().properties(WITHOUT).run();
            assertThat(shop.getBeanNamesForType(Fusebox.class)).isEmpty();
        }
    }

    @Nested
    class WithFusebox extends ShopTests {
        private PolicySource.Controls controls;

        @BeforeAll
        void start() {
            shop = application()
                    .initializers((GenericApplicationContext context) -> context.registerBean(
                            Fusebox.class,
                            () -> Fusebox.builder("shop")
                                    .policySource(given -> controls = given)
                                    .build()))
                    .run();
        }

        @AfterEach
        void withdraw() {
            controls.setPolicies(List.of());
        }

        @Test
        void theSettingsAreTheCircuitsNumbersWithBaseConfigAndCustomizer() {
            EffectivePolicy own = AdapterGuard.of(shop.getBean(Fusebox.class).guard("payments"))
                    .policy();

            assertThat(own.breaker().orElseThrow())
                    .returns(4, BreakerPolicy::windowCalls)
                    .returns(75.0, BreakerPolicy::failureRatePercent);
            assertThat(own.retry().orElseThrow())
                    .returns(2, RetryPolicy::maxAttempts)
                    .returns(Duration.ofMillis(1), RetryPolicy::baseDelay);
            assertThat(own.bulkhead().orElseThrow().maxConcurrent()).isEqualTo(5);
            assertThat(own.rateLimit().orElseThrow().calls()).isEqualTo(50);
        }

        @Test
        void aPolicyReachesTheAnnotationsAndTheirGauges() {
            controls.setPolicies(List.of(Policy.builder("payments", "payments")
                    .breaker(BreakerPolicy.builder().windowCalls(1).build())
                    .bulkhead(BulkheadPolicy.builder(9).build())
                    .build()));

            assertThat(charge(JoinedFixture::fail)).isEqualTo("later");
            assertThat(gauge("resilience4j.circuitbreaker.failure.rate")).isEqualTo(100);
            assertThat(gauge("resilience4j.bulkhead.max.allowed.concurrent.calls"))
                    .isEqualTo(9);
        }

        @Test
        void aTimeLimitReachesSpringCloudAndEachOfItsCallsCountsOnce() {
            cloud(() -> "ran");
            Statistics before = shop.getBean(Fusebox.class).guard("cloud").statistics();
            controls.setPolicies(List.of(Policy.builder("cloud", "cloud")
                    .timeout(TimeoutPolicy.builder()
                            .perAttempt(Duration.ofMillis(20))
                            .build())
                    .build()));
            CompletableFuture<String> never = new CompletableFuture<>();

            assertThat(cloud(never::join)).contains("TimeoutException");
            never.complete("late");
            assertThat(reactiveCloud(Mono.never())).contains("TimeoutException");

            Statistics after = shop.getBean(Fusebox.class).guard("cloud").statistics();
            assertThat(after.failures() - before.failures()).isEqualTo(2);
            assertThat(after.attempts() - before.attempts()).isEqualTo(2);
        }

        /** Under Spring Boot 4, that replaces the registries. */
        @Test
        void afterARefreshOneBreakerTellsOfATripAndAResetClosesIt() {
            controls.setPolicies(List.of(Policy.builder("payments", "payments")
                    .breaker(BreakerPolicy.builder().windowCalls(1).build())
                    .build()));
            shop.getBean(CircuitBreakerRegistry.class)
                    .circuitBreaker("payments")
                    .transitionToForcedOpenState();
            shop.getBean(RefreshScope.class).refreshAll();
            controls.reset("payments");
            assertThat(charge(() -> "paid")).isEqualTo("paid");
            List<String> seen = shop.getBean(Shop.Transitions.class).seen;
            seen.clear();

            assertThat(charge(JoinedFixture::fail)).isEqualTo("later");

            await().during(Duration.ofMillis(200))
                    .untilAsserted(() -> assertThat(seen).containsExactly("payments CLOSED_TO_OPEN"));
        }

        @Test
        void aForceOpenReachesTheGateway() throws Exception {
            try (Registration override = controls.forceOpen("gateway")) {
                assertThat(get("/through/good").statusCode()).isEqualTo(503);
            }
            assertThat(get("/through/good").statusCode()).isEqualTo(200);
        }
    }
}
