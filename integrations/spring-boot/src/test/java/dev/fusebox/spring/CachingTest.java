package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Guarded;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatus;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.client.HttpClientErrorException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class CachingTest extends GuardedBeans {
    static class Catalog {
        @Guarded(value = "e", fallback = "spare")
        @Cacheable(cacheNames = "plain", key = "'item'")
        public String value(Supplier<String> source) {
            return source.get();
        }

        @Guarded(value = "e", fallback = "spare")
        @Cacheable(cacheNames = "plain", key = "'item'", sync = true)
        public String syncValue(Supplier<String> source) {
            return source.get();
        }

        @Guarded(value = "e", fallback = "spareFuture")
        @Cacheable(cacheNames = "async", key = "'item'")
        public CompletableFuture<String> future(Supplier<String> source) {
            return CompletableFuture.completedFuture(source.get());
        }

        @Guarded(value = "e", fallback = "spareFuture")
        @Cacheable(cacheNames = "async", key = "'item'", sync = true)
        public CompletableFuture<String> syncFuture(Supplier<String> source) {
            return CompletableFuture.completedFuture(source.get());
        }

        @Guarded(value = "e", fallback = "spareMono")
        @Cacheable(cacheNames = "async", key = "'item'")
        public Mono<String> mono(Supplier<String> source) {
            return Mono.fromSupplier(source);
        }

        @Guarded(value = "e", fallback = "spareMono")
        @Cacheable(cacheNames = "async", key = "'item'", sync = true)
        public Mono<String> syncMono(Supplier<String> source) {
            return Mono.fromSupplier(source);
        }

        @Guarded(value = "e", fallback = "spareFlux")
        @Cacheable(cacheNames = "async", key = "'item'")
        public Flux<String> flux(Supplier<String> source) {
            return Mono.fromSupplier(source).flux();
        }

        @Guarded(value = "e", fallback = "spareFlux")
        @Cacheable(cacheNames = "async", key = "'item'", sync = true)
        public Flux<String> syncFlux(Supplier<String> source) {
            return Mono.fromSupplier(source).flux();
        }

        @Cacheable(cacheNames = "plain", key = "'item'")
        public String unguarded(Supplier<String> source) {
            return source.get();
        }

        @Guarded(value = "e", fallback = "spare")
        @Cacheable(cacheNames = "plain", key = "'item'")
        @PreAuthorize("hasRole('BUYER')")
        public String secured(Supplier<String> source) {
            return source.get();
        }

        String spare(Supplier<String> source, Exception cause) {
            return "spare after " + cause.getClass().getSimpleName();
        }

        CompletableFuture<String> spareFuture(Supplier<String> source, Exception cause) {
            return CompletableFuture.completedFuture(spare(source, cause));
        }

        Mono<String> spareMono(Supplier<String> source, Exception cause) {
            return Mono.just(spare(source, cause));
        }

        Flux<String> spareFlux(Supplier<String> source, Exception cause) {
            return Flux.just(spare(source, cause));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker")
    enum Lookup {
        VALUE(Catalog::value),
        SYNC_VALUE(Catalog::syncValue),
        FUTURE((catalog, source) -> catalog.future(source).join()),
        SYNC_FUTURE((catalog, source) -> catalog.syncFuture(source).join()),
        MONO((catalog, source) -> catalog.mono(source).block()),
        SYNC_MONO((catalog, source) -> catalog.syncMono(source).block()),
        FLUX((catalog, source) -> catalog.flux(source).blockLast()),
        SYNC_FLUX((catalog, source) -> catalog.syncFlux(source).blockLast());

        final BiFunction<Catalog, Supplier<String>, String> item;

        Lookup(BiFunction<Catalog, Supplier<String>, String> item) {
            this.item = item;
        }
    }

    @Configuration
    @EnableCaching
    @EnableMethodSecurity
    static class Application {
        @Bean
        CacheManager caches() {
            CaffeineCacheManager caches = new CaffeineCacheManager();
            caches.registerCustomCache("async", Caffeine.newBuilder().buildAsync());
            return caches;
        }
    }

    private Catalog catalog;

    @BeforeEach
    void start() {
        start(Application.class, Catalog.class);
        catalog = context.getBean(Catalog.class);
        policy(all -> all.breaker(BreakerPolicy.builder().probes(1).build()));
    }

    @AfterEach
    void signOut() {
        SecurityContextHolder.clearContext();
    }

    @ParameterizedTest
    @EnumSource
    void aHitPassesAnOpenBreakerAndIsNoTrial(Lookup lookup) {
        assertThat(lookup.item.apply(catalog, () -> "lamp")).isEqualTo("lamp");

        kit.trip("e");
        assertThat(lookup.item.apply(catalog, CachingTest::down)).isEqualTo("lamp");

        kit.advance(Duration.ofHours(1));
        assertThat(lookup.item.apply(catalog, CachingTest::down)).isEqualTo("lamp");
        assertThat(statistics().state()).isNotEqualTo(CircuitState.CLOSED);
        assertThat(statistics().successes()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void whatAFallbackGaveIsNotCached(Lookup lookup) {
        assertThat(lookup.item.apply(catalog, CachingTest::down)).isEqualTo("spare after IllegalStateException");
        assertThat(lookup.item.apply(catalog, () -> "lamp")).isEqualTo("lamp");
        assertThat(statistics().fallbacks()).isOne();
    }

    @Test
    void whatIsNoFailureComesThroughTheCacheAsItIs() {
        HttpClientErrorException missing = new HttpClientErrorException(HttpStatus.NOT_FOUND);

        assertThatThrownBy(() -> catalog.syncValue(() -> {
                    throw missing;
                }))
                .isSameAs(missing);
    }

    @Test
    void aMethodWithNoGuardIsCachedAsEver() {
        catalog.unguarded(() -> "lamp");

        assertThat(catalog.unguarded(CachingTest::down)).isEqualTo("lamp");
    }

    @Test
    void securityComesBeforeTheFallbackTheCacheAndTheGuard() {
        signIn("ROLE_BUYER");
        assertThat(catalog.secured(() -> "lamp")).isEqualTo("lamp");

        signIn("ROLE_GUEST");
        assertThatThrownBy(() -> catalog.secured(CachingTest::down)).isInstanceOf(AccessDeniedException.class);
        assertThat(statistics().attempts()).isOne();
    }

    private static String down() {
        throw new IllegalStateException("down");
    }

    private static void signIn(String role) {
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("user", "", role));
    }
}
