package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.Guarded;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.SimpleTransactionStatus;
import org.springframework.web.client.HttpClientErrorException;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class GuardedTest extends GuardedBeans {
    /** What the methods do, in turn, and what they saw. */
    static class Script {
        final Deque<Object> steps = new ArrayDeque<>();
        final List<String> log = new CopyOnWriteArrayList<>();

        String next() throws IOException {
            log.add("attempt " + MDC.get("request"));
            Object step = steps.remove();
            if (step instanceof IOException failure) {
                throw failure;
            }
            if (step instanceof RuntimeException failure) {
                throw failure;
            }
            return (String) step;
        }
    }

    static class Shop {
        private final Script script;

        Shop(Script script) {
            this.script = script;
        }

        @Guarded(value = "e", idempotent = true)
        @Transactional(rollbackFor = IOException.class)
        public String plain() throws IOException {
            return script.next();
        }

        @Guarded(value = "e", fallback = "cached")
        public String once(int id) throws IOException {
            return script.next();
        }

        @Guarded(value = "e", idempotent = true, fallback = "later")
        public CompletionStage<String> stage() throws IOException {
            return CompletableFuture.completedFuture(script.next());
        }

        @Guarded(value = "e", idempotent = true, fallback = "spare")
        public Mono<String> mono(Mono<String> source) {
            script.log.add("attempt " + MDC.get("request"));
            return source;
        }

        @Guarded(value = "e", idempotent = true, fallback = "spare")
        public Flux<String> flux(Flux<String> source) {
            script.log.add("attempt " + MDC.get("request"));
            return source;
        }

        @Guarded(value = "e", fallback = "closest")
        public String overloaded() throws IOException {
            return script.next();
        }

        @Guarded(value = "e", fallback = "onlyForIo")
        public Flux<String> choosy(Flux<String> source) {
            return source;
        }

        String closest(Throwable cause) {
            return "any";
        }

        String closest(IOException cause) {
            return "io";
        }

        String closest(CircuitOpenException cause) {
            return "open";
        }

        Flux<String> onlyForIo(Flux<String> source, IOException cause) {
            return Flux.just("io");
        }

        String cached(int id, Exception cause) {
            return id + " after " + cause.getClass().getSimpleName();
        }

        CompletableFuture<String> later() {
            return CompletableFuture.completedFuture("fallback " + MDC.get("request"));
        }

        Mono<String> spare(Mono<String> source) {
            return Mono.just("fallback " + MDC.get("request"));
        }

        Flux<String> spare(Flux<String> source, Exception cause) {
            return Flux.just(cause.getClass().getSimpleName());
        }
    }

    @Configuration
    @EnableTransactionManagement(proxyTargetClass = true)
    @Import({Script.class, Shop.class})
    static class Application {
        @Bean
        PlatformTransactionManager transactions(Script script) {
            return new PlatformTransactionManager() {
                @Override
                public TransactionStatus getTransaction(TransactionDefinition definition) {
                    script.log.add("begin");
                    return new SimpleTransactionStatus();
                }

                @Override
                public void commit(TransactionStatus status) {
                    script.log.add("commit");
                }

                @Override
                public void rollback(TransactionStatus status) {
                    script.log.add("rollback");
                }
            };
        }
    }

    private Shop shop;
    private Script script;

    @BeforeEach
    void start() {
        start(Application.class);
        shop = context.getBean(Shop.class);
        script = context.getBean(Script.class);
        kit.setPolicies(Policy.builder("all", "*")
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofSeconds(10))
                        .build())
                .retry(RetryPolicy.builder().build())
                .build());
        MDC.put("request", "r1");
    }

    @AfterEach
    void stop() {
        MDC.clear();
    }

    @Test
    void eachAttemptHasATransactionOfItsOwn() throws IOException {
        script.steps.addAll(List.of(new IOException(), "done"));

        assertThat(shop.plain()).isEqualTo("done");
        assertThat(script.log).containsExactly("begin", "attempt r1", "rollback", "begin", "attempt r1", "commit");
    }

    @Test
    void theCallerGetsTheMethodsOwnCheckedException() {
        IOException last = new IOException();
        script.steps.addAll(List.of(new IOException(), new IOException(), last));

        assertThatThrownBy(shop::plain).isSameAs(last);
    }

    @Test
    void whatIsNotIdempotentFallsBackAfterOneAttemptOrNone() throws IOException {
        script.steps.add(new IOException());
        assertThat(shop.once(7)).isEqualTo("7 after IOException");

        kit.forceOpen("e");
        assertThat(shop.once(8)).isEqualTo("8 after CircuitOpenException");
        assertThat(script.log).hasSize(1);
    }

    @Test
    void theFallbackThatIsClosestToTheExceptionIsCalled() throws IOException {
        script.steps.addAll(List.of(new ConnectException(), new IllegalStateException()));
        assertThat(List.of(shop.overloaded(), shop.overloaded())).containsExactly("io", "any");

        kit.forceOpen("e");
        assertThat(shop.overloaded()).isEqualTo("open");
    }

    @Test
    void anErrorThatNoFallbackTakesReachesTheSubscriberEarlyOrLate() {
        RuntimeException other = new IllegalStateException();

        assertThat(shop.choosy(Flux.error(new ConnectException())).blockLast()).isEqualTo("io");
        assertThatThrownBy(shop.choosy(Flux.error(other))::blockLast).isSameAs(other);
        assertThatThrownBy(shop.choosy(Flux.just("a").concatWith(Flux.error(other)))::blockLast)
                .isSameAs(other);
    }

    @Test
    void aClientsExceptionFor404IsNoFailure() {
        script.steps.add(new HttpClientErrorException(HttpStatusCode.valueOf(404)));

        assertThatThrownBy(() -> shop.once(1)).isInstanceOf(HttpClientErrorException.class);
        assertThat(statistics().successes()).isOne();
    }

    @Test
    void aClientsExceptionFor429PausesTheRateLimit() throws IOException {
        kit.setPolicies(Policy.builder("all", "*")
                .rateLimit(RateLimitPolicy.builder(100).build())
                .build());
        HttpHeaders headers = new HttpHeaders();
        headers.set(HttpHeaders.RETRY_AFTER, "30");
        script.steps.add(new HttpClientErrorException(HttpStatusCode.valueOf(429), "", headers, null, null));

        shop.once(1);
        shop.once(1);

        assertThat(statistics().attempts()).isOne();
        assertThat(statistics().rejections(Statistics.Rejection.RATE_LIMIT)).isOne();
    }

    @Test
    void aStageIsRetriedAndFallsBackInTheCallersContext() throws IOException {
        script.steps.addAll(List.of(new IOException(), new IOException(), new IOException()));

        CompletionStage<String> stage = shop.stage();
        letTimePassElsewhere();

        assertThat(stage).isCompletedWithValue("fallback r1");
        assertThat(script.log).containsExactly("attempt r1", "attempt r1", "attempt r1");
    }

    @Test
    void aMonoIsGuardedAtEachSubscriptionAndKeepsItsContext() {
        Mono<String> mono = shop.mono(Mono.deferContextual(given -> Mono.just(given.get("user"))));
        assertThat(script.log).isEmpty();
        assertThat(mono.contextWrite(Context.of("user", "ada")).block()).isEqualTo("ada");
        assertThat(shop.mono(Mono.empty()).block()).isNull();

        kit.forceOpen("e");
        assertThat(mono.block()).isEqualTo("fallback r1");
    }

    @Test
    void aMonoThatTimesOutIsCancelledAndRetried() {
        AtomicInteger cancelled = new AtomicInteger();

        CompletableFuture<String> result = shop.mono(Mono.<String>never().doOnCancel(cancelled::incrementAndGet))
                .toFuture();
        letTimePassElsewhere();

        assertThat(result).isCompletedWithValue("fallback r1");
        assertThat(cancelled).hasValue(3);
        assertThat(script.log).containsExactly("attempt r1", "attempt r1", "attempt r1");
    }

    @Test
    void cancellingGivesThePermitBack() {
        List<Disposable> running = List.of(
                shop.mono(Mono.never()).subscribe(), shop.flux(Flux.never()).subscribe());
        assertThat(statistics().running()).isEqualTo(2);

        running.forEach(Disposable::dispose);

        assertThat(statistics())
                .extracting(Statistics::running, Statistics::ignored)
                .containsExactly(0, 2L);
    }

    @Test
    void aFluxIsRetriedOnlyUntilItHasEmitted() {
        Iterator<Flux<String>> attempts = List.of(
                        Flux.<String>error(new IOException()), Flux.just("a").concatWith(Flux.error(new IOException())))
                .iterator();

        CompletableFuture<List<String>> failing =
                shop.flux(Flux.defer(attempts::next)).collectList().toFuture();
        CompletableFuture<List<String>> stalling =
                shop.flux(Flux.never()).collectList().toFuture();
        letTimePassElsewhere();

        assertThat(failing).isCompletedWithValue(List.of("a", "IOException"));
        assertThat(stalling).isCompletedWithValue(List.of("CallTimeoutException"));
        assertThat(script.log).hasSize(2 + 3).containsOnly("attempt r1");
    }

    @Test
    void aFluxGivesNoMoreThanIsAskedForAndSucceedsWhenThatIsEnough() {
        AtomicInteger made = new AtomicInteger();
        Flux<String> endless = Flux.generate(sink -> sink.next("item " + made.incrementAndGet()));

        assertThat(shop.flux(endless).take(2).collectList().block()).containsExactly("item 1", "item 2");
        assertThat(made).hasValue(2);
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::running)
                .containsExactly(1L, 0);
    }

    private void letTimePassElsewhere() {
        CompletableFuture.runAsync(() -> kit.advance(Duration.ofMinutes(5))).join();
    }
}
