package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.cloud.client.circuitbreaker.CircuitBreaker;
import org.springframework.cloud.client.circuitbreaker.NoFallbackAvailableException;
import org.springframework.cloud.client.circuitbreaker.ReactiveCircuitBreaker;
import org.springframework.http.HttpStatus;
import org.springframework.web.client.HttpClientErrorException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The contract of Spring Cloud's API. */
class CloudBreakerTest extends GuardedBeans {
    private final RuntimeException missing = new HttpClientErrorException(HttpStatus.NOT_FOUND);
    private CircuitBreaker blocking;
    private ReactiveCircuitBreaker reactive;

    @BeforeEach
    void start() {
        start(Object.class);
        blocking = context.getBean(FuseboxCircuitBreakerFactory.class).create("e");
        reactive = context.getBean(FuseboxReactiveCircuitBreakerFactory.class).create("e");
    }

    @Test
    void aFallbackGetsA404ThatIsNoFailure() {
        assertThat(blocking.<Object>run(throwing(missing), cause -> cause)).isSameAs(missing);
        assertThat(reactive.<Object>run(Mono.error(missing), Mono::just).block())
                .isSameAs(missing);
        assertThat(reactive.<Object>run(Flux.error(missing), Flux::just).blockLast())
                .isSameAs(missing);
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::failures)
                .containsExactly(3L, 0L);
    }

    @Test
    void withNoFallbackEveryExceptionIsWrapped() {
        List<Runnable> calls = List.of(
                () -> blocking.run(throwing(missing)),
                () -> reactive.run(Mono.error(missing)).block(),
                () -> reactive.run(Flux.error(missing)).blockLast());

        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call::run)
                        .isInstanceOf(NoFallbackAvailableException.class)
                        .hasCause(missing));
    }

    @Test
    void aFallbackThatThrowsRunsOnce() {
        AtomicInteger runs = new AtomicInteger();

        assertThatThrownBy(() -> blocking.run(throwing(new IllegalStateException()), cause -> {
                    runs.incrementAndGet();
                    throw missing;
                }))
                .isSameAs(missing);
        assertThat(runs).hasValue(1);
    }

    @Test
    void aCallThatIgnoresInterruptsFreesItsCallerAfterOneSecond() {
        CompletableFuture<Object> reply = new CompletableFuture<>();
        Supplier<Object> hanging = () -> {
            kit.advance(Duration.ofSeconds(1));
            return reply.completeOnTimeout("never freed", 30, TimeUnit.SECONDS).join();
        };

        assertThat(blocking.run(hanging, cause -> cause)).isInstanceOf(CallTimeoutException.class);
        assertThat(statistics().timeouts()).isOne();
        reply.complete("late");
    }

    @Test
    void aReactiveCallHasTheSameLimitUntilAPolicyGivesAnother() {
        CompletableFuture<Object> mono =
                reactive.<Object>run(Mono.never(), cause -> Mono.just("mono")).toFuture();
        CompletableFuture<Object> flux = reactive.<Object>run(Flux.never(), cause -> Flux.just("flux"))
                .single()
                .toFuture();
        policy(all -> all.timeout(
                TimeoutPolicy.builder().perAttempt(Duration.ofSeconds(5)).build()));
        CompletableFuture<Object> patient = reactive.run(Mono.never()).toFuture();

        kit.advance(Duration.ofSeconds(1));

        assertThat(mono).isCompletedWithValue("mono");
        assertThat(flux).isCompletedWithValue("flux");
        assertThat(patient).isNotDone();
    }

    private static Supplier<Object> throwing(RuntimeException thrown) {
        return () -> {
            throw thrown;
        };
    }
}
