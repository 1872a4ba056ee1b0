package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.EffectivePolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.core.Registry;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegistriesTest extends JoinedFixture {
    @Test
    void theOwnNumbersAreReadOffTheConfigurations() {
        registries
                .circuitBreakers()
                .circuitBreaker(
                        NAME,
                        CircuitBreakerConfig.custom()
                                .failureRateThreshold(33.3f)
                                .slidingWindowSize(5)
                                .waitIntervalFunctionInOpenState(IntervalFunction.ofExponentialBackoff(
                                        Duration.ofSeconds(2), 3, Duration.ofMinutes(1)))
                                .build());
        registries
                .retries()
                .retry(
                        NAME,
                        RetryConfig.custom()
                                .intervalFunction(IntervalFunction.ofRandomized(Duration.ofMillis(400), 0.5))
                                .build());
        registries
                .rateLimiters()
                .rateLimiter(
                        NAME,
                        RateLimiterConfig.custom()
                                .limitForPeriod(2400)
                                .limitRefreshPeriod(Duration.ofDays(1))
                                .build());

        EffectivePolicy own = AdapterGuard.of(fusebox.guard(NAME)).policy();

        assertThat(own.breaker().orElseThrow())
                .returns(33.3, BreakerPolicy::failureRatePercent)
                .returns(5, BreakerPolicy::minimumCalls)
                .returns(Duration.ofSeconds(2), BreakerPolicy::openFor)
                .returns(3.0, BreakerPolicy::openForMultiplier)
                .returns(Duration.ofMinutes(1), BreakerPolicy::openForMax);
        assertThat(own.retry().orElseThrow())
                .returns(Backoff.FIXED, RetryPolicy::backoff)
                .returns(Duration.ofMillis(400), RetryPolicy::baseDelay)
                .matches(retry -> Math.abs(retry.jitterPercent() - 50) <= 1);
        assertThat(own.rateLimit().orElseThrow())
                .returns(100, RateLimitPolicy::calls)
                .returns(Duration.ofHours(1), RateLimitPolicy::per);
        assertThat(own.timeout()).isEmpty();
    }

    @Test
    void everyWayIntoARegistryGivesTheSameStandIn() {
        CircuitBreakerRegistry stock = CircuitBreakerRegistry.ofDefaults();
        stock.circuitBreaker("earlier");
        CircuitBreakerRegistry joined = registries.join(stock);
        assertThat(fusebox.statistics()).extracting(Statistics::endpoint).containsExactly("earlier");
        List<CircuitBreaker> told = new ArrayList<>();
        joined.getEventPublisher()
                .onEntryAdded(event -> told.add(event.getAddedEntry()))
                .onEntryRemoved(event -> told.add(event.getRemovedEntry()));

        CircuitBreaker breaker = joined.circuitBreaker(NAME);

        assertThat(breaker)
                .isInstanceOf(StandIn.class)
                .isSameAs(joined.circuitBreaker(NAME))
                .isIn(joined.getAllCircuitBreakers());
        assertThat(joined.find(NAME)).containsSame(breaker);
        assertThat(joined.remove(NAME)).containsSame(breaker);
        assertThat(told).containsExactly(breaker, breaker);
        assertThat(AdapterGuard.of(fusebox.guard(NAME)).policy().breaker()).isEmpty();
        assertThatThrownBy(() -> joined.circuitBreaker(NAME, "unknown")).hasMessageContaining("unknown");
    }

    @Test
    void aBreakerThatReplacesAnOpenOneStartsClosedAndTakesThePolicy() {
        CircuitBreakerRegistry breakers = registries.circuitBreakers();
        breakers.circuitBreaker(NAME).transitionToOpenState();

        breakers.replace(NAME, CircuitBreaker.ofDefaults(NAME));

        assertThat(fusebox.guard(NAME).state()).isEqualTo(CircuitState.CLOSED);
        controls.forceOpen(NAME);
        assertThat(breakers.circuitBreaker(NAME).tryAcquirePermission()).isFalse();
    }

    @Test
    void namesThatCannotBeCircuitsAndThosePastTheLimitStillWork() {
        RetryRegistry retries = registries.retries();
        List<Retry> odd = Stream.of("all*", "x".repeat(201), " padded", "")
                .map(retries::retry)
                .toList();
        for (int id = 0; id <= 1000; id++) {
            retries.retry("order-" + id);
        }

        assertThat(odd).allMatch(retry -> !(retry instanceof StandIn) && retry.executeSupplier(() -> true));
        assertThat(fusebox.statistics()).hasSize(1000);
        assertThat(retries.retry("order-1000").executeSupplier(() -> "ran")).isEqualTo("ran");
    }

    @Test
    void aFunctionOfTheServicesOwnIsNeverSampled() {
        IntervalFunction own = attempt -> {
            throw new AssertionError("It may keep state");
        };

        assertThat(registries
                        .retries()
                        .retry(NAME, RetryConfig.custom().intervalFunction(own).build()))
                .isInstanceOf(StandIn.class);
        assertThat(registries
                        .circuitBreakers()
                        .circuitBreaker(
                                NAME,
                                CircuitBreakerConfig.custom()
                                        .waitIntervalFunctionInOpenState(own)
                                        .build()))
                .isInstanceOfSatisfying(
                        StandIn.class, breaker -> assertThat(breaker.inexact()).isPresent());
    }

    @Test
    void anApplicationMayHaveOnlySomeOfResilience4j() throws Exception {
        List<URL> path = new ArrayList<>();
        for (Class<?> kept :
                List.of(Fusebox.class, FuseboxRegistries.class, Registry.class, Retry.class, OnlyRetry.class)) {
            path.add(kept.getProtectionDomain().getCodeSource().getLocation());
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object application =
                    loader.loadClass(OnlyRetry.class.getName()).getConstructor().newInstance();

            assertThat(((Supplier<?>) application).get()).isEqualTo(1L);
        }
    }

    @Test
    void anOlderResilience4jIsRefusedByName() throws Exception {
        Path old = Files.createTempFile("resilience4j", ".jar");
        try (var packed = getClass().getResourceAsStream("/resilience4j-core-2.1.0.zip")) {
            Files.write(old, packed.readAllBytes());
        }
        URL[] path = {
            old.toUri().toURL(),
            SupportedVersions.class.getProtectionDomain().getCodeSource().getLocation()
        };
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            var check = loader.loadClass(SupportedVersions.class.getName()).getDeclaredMethod("check");
            check.setAccessible(true);

            assertThatThrownBy(() -> check.invoke(null))
                    .cause()
                    .hasMessageContaining("needs Resilience4j 2.2.0 or a later 2.x, but this application has 2.1.0");
        } finally {
            Files.delete(old);
        }
    }
}
