package dev.fusebox.resilience4j.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Fusebox;
import dev.fusebox.resilience4j.FuseboxRegistries;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;

/** Starts each side of the guide's pairs, with the same settings, and expects the same of both. */
class MigrationGuideTest {
    private final AtomicInteger attempts = new AtomicInteger();
    private final CompletableFuture<String> never = new CompletableFuture<>();

    private String answer(String order) {
        attempts.incrementAndGet();
        if (order.equals("bad")) {
            throw new IllegalStateException("down");
        }
        return order.equals("slow") ? never.join() : Thread.currentThread().getName();
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {}

    @ParameterizedTest
    @ValueSource(classes = {Before.class, After.class})
    void theAnnotatedMethods(Class<?> side) {
        try (ConfigurableApplicationContext application = new SpringApplicationBuilder(Application.class)
                .initializers((GenericApplicationContext context) ->
                        context.registerBean(side, (UnaryOperator<String>) this::answer))
                .properties(
                        "spring.application.name=orders",
                        "spring.main.banner-mode=off",
                        "spring.cloud.compatibility-verifier.enabled=false",
                        "logging.level.root=warn",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "resilience4j.circuitbreaker.instances.payments.slidingWindowSize=2",
                        "resilience4j.retry.instances.payments.maxAttempts=2",
                        "resilience4j.retry.instances.payments.waitDuration=1ms",
                        "resilience4j.timelimiter.instances.reports.timeoutDuration=1s",
                        "resilience4j.thread-pool-bulkhead.instances.reports.queueCapacity=5")
                .run()) {
            Orders orders = application.getBean(Orders.class);

            assertThatThrownBy(() -> orders.charge("bad")).hasMessage("down");
            assertThat(attempts).hasValue(2);
            assertThat(orders.charge("good")).isEqualTo("later");

            assertThat(orders.report("good").join())
                    .isNotIn("none", Thread.currentThread().getName());
            assertThat(orders.report("slow").join()).isEqualTo("none");
            never.complete("late");
        }
    }

    @Test
    void thePlainDecorators() {
        try (Fusebox fusebox = Fusebox.builder("orders").build()) {
            CircuitBreakerConfig config = CircuitBreakerConfig.ofDefaults();
            Supplier<String> charge = () -> answer(attempts.get() % 2 == 0 ? "bad" : "good");

            FuseboxRegistries registries = FuseboxRegistries.of(fusebox);
            CircuitBreakerRegistry breakers = registries.join(CircuitBreakerRegistry.of(config));
            RetryRegistry retries = registries.retries();

            CircuitBreaker breaker = breakers.circuitBreaker("payments");
            Retry retry = retries.retry("payments");
            String before = retry.executeSupplier(breaker.decorateSupplier(charge));

            String after = fusebox.guard("payments").idempotent().call(charge::get);

            assertThat(after).isEqualTo(before);
            assertThat(attempts).hasValue(4);
        }
    }
}
