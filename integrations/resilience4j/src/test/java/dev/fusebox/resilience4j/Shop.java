package dev.fusebox.resilience4j;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.common.circuitbreaker.configuration.CircuitBreakerConfigCustomizer;
import io.github.resilience4j.core.registry.EntryAddedEvent;
import io.github.resilience4j.core.registry.EntryRemovedEvent;
import io.github.resilience4j.core.registry.EntryReplacedEvent;
import io.github.resilience4j.core.registry.RegistryEventConsumer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Mono;

/** An application that knows nothing of Fusebox. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class Shop {
    static final String[] SETTINGS = {
        "spring.application.name=shop",
        "spring.main.banner-mode=off",
        "spring.cloud.compatibility-verifier.enabled=false",
        "logging.level.root=warn",
        "server.address=127.0.0.1",
        "server.port=0",
        "management.endpoints.web.exposure.include=*",
        "resilience4j.circuitbreaker.configs.small.slidingWindowSize=4",
        "resilience4j.circuitbreaker.configs.small.minimumNumberOfCalls=4",
        "resilience4j.circuitbreaker.instances.payments.baseConfig=small",
        "resilience4j.circuitbreaker.instances.cloud.baseConfig=small",
        "resilience4j.circuitbreaker.instances.gateway.baseConfig=small",
        "resilience4j.retry.instances.payments.maxAttempts=2",
        "resilience4j.retry.instances.payments.waitDuration=1ms",
        "resilience4j.bulkhead.instances.payments.maxConcurrentCalls=5",
        "resilience4j.ratelimiter.instances.payments.limitForPeriod=50",
        "resilience4j.ratelimiter.instances.payments.limitRefreshPeriod=1h",
        "resilience4j.timelimiter.configs.default.timeoutDuration=1m",
        "resilience4j.thread-pool-bulkhead.instances.reports.maxThreadPoolSize=2",
        "resilience4j.thread-pool-bulkhead.instances.reports.coreThreadPoolSize=2",
    };

    static class Payments {
        @io.github.resilience4j.retry.annotation.Retry(name = "payments", fallbackMethod = "later")
        @io.github.resilience4j.circuitbreaker.annotation.CircuitBreaker(name = "payments")
        @io.github.resilience4j.ratelimiter.annotation.RateLimiter(name = "payments")
        @io.github.resilience4j.bulkhead.annotation.Bulkhead(name = "payments")
        public String charge(Supplier<String> provider) {
            return provider.get();
        }

        @io.github.resilience4j.timelimiter.annotation.TimeLimiter(name = "reports")
        @io.github.resilience4j.bulkhead.annotation.Bulkhead(
                name = "reports",
                type = io.github.resilience4j.bulkhead.annotation.Bulkhead.Type.THREADPOOL)
        public CompletableFuture<String> report(Supplier<String> provider) {
            return CompletableFuture.completedFuture(provider.get());
        }

        String later(Supplier<String> provider, CallNotPermittedException open) {
            return "later";
        }
    }

    /** Listens to each breaker as it is made, as Resilience4j's manual has it. */
    static class Transitions implements RegistryEventConsumer<CircuitBreaker> {
        final List<String> seen = new CopyOnWriteArrayList<>();

        @Override
        public void onEntryAddedEvent(EntryAddedEvent<CircuitBreaker> added) {
            added.getAddedEntry()
                    .getEventPublisher()
                    .onStateTransition(event -> seen.add(event.getCircuitBreakerName() + " "
                            + event.getStateTransition().name()));
        }

        @Override
        public void onEntryRemovedEvent(EntryRemovedEvent<CircuitBreaker> removed) {
            seen.add("removed");
        }

        @Override
        public void onEntryReplacedEvent(EntryReplacedEvent<CircuitBreaker> replaced) {
            seen.add("replaced");
        }
    }

    @Bean
    Payments payments() {
        return new Payments();
    }

    @Bean
    Transitions transitions() {
        return new Transitions();
    }

    @Bean
    CircuitBreakerConfigCustomizer strict() {
        return CircuitBreakerConfigCustomizer.of("payments", config -> config.failureRateThreshold(75));
    }

    /** The route's last filter answers by itself, so the address is never called. */
    @Bean
    RouteLocator routes(RouteLocatorBuilder routes) {
        return routes.routes()
                .route(route -> route.path("/through/**")
                        .filters(filters -> filters.circuitBreaker(config -> config.setName("gateway"))
                                .filter(
                                        (exchange, chain) -> exchange.getRequest()
                                                        .getPath()
                                                        .value()
                                                        .endsWith("bad")
                                                ? Mono.error(new IllegalStateException("down"))
                                                : exchange.getResponse().setComplete(),
                                        1))
                        .uri("no://op"))
                .build();
    }
}
