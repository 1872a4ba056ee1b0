package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Guarded;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.testing.ScriptedServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.reactivestreams.Subscription;
import org.springframework.http.HttpStatus;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

class ReactorTest extends GuardedBeans {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final TimeoutPolicy TIMEOUT =
            TimeoutPolicy.builder().perAttempt(SECOND).build();

    static class Feed {
        @Guarded(value = "e", idempotent = true)
        public Mono<String> mono(Mono<String> source) {
            return source;
        }

        @Guarded(value = "e", idempotent = true)
        public Flux<String> flux(Flux<String> source) {
            return source;
        }

        @Guarded(value = "e", isolated = true)
        public Flux<String> isolated(Flux<String> source) {
            return source;
        }

        @Guarded(value = "e", fallback = "spare")
        public Flux<String> withFallback(Flux<String> source) {
            return source;
        }

        @Guarded(value = "e", idempotent = true)
        public String plain() {
            throw new IllegalStateException("down");
        }

        Flux<String> spare(Flux<String> source, Exception cause) {
            return Flux.just(cause.getClass().getSimpleName());
        }
    }

    enum Type {
        MONO,
        FLUX
    }

    private final Sinks.Many<String> prices = Sinks.many().unicast().onBackpressureBuffer();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private Feed feed;

    @BeforeEach
    void start() {
        start(Feed.class);
        feed = context.getBean(Feed.class);
    }

    @Test
    void aStreamOutlivesItsTimeoutAndHoldsNoPlace() {
        policy(all -> all.timeout(TIMEOUT).bulkhead(BulkheadPolicy.builder(1).build()));
        feed.flux(prices.asFlux()).subscribe(received::add);

        prices.tryEmitNext("first");
        kit.advance(Duration.ofHours(1));
        prices.tryEmitNext("later");

        assertThat(received).containsExactly("first", "later");
        assertThat(feed.flux(Flux.just("another")).blockLast()).isEqualTo("another");
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::timeouts)
                .containsExactly(2L, 0L);
    }

    @Test
    void soDoesOneThatEmitsOnTheSubscribingThread() {
        policy(all -> all.timeout(TIMEOUT));
        Flux<String> slow = Flux.create(sink -> {
            sink.next("first");
            kit.advance(Duration.ofHours(1));
            sink.next("later, after " + received).complete();
        });

        feed.flux(slow).subscribe(received::add);

        assertThat(received).containsExactly("first", "later, after [first]");
        assertThat(statistics().timeouts()).isZero();
    }

    @Test
    void anIsolatedStreamThatBlocksEndsItsCallWithItsFirstElement() {
        CompletableFuture<String> later = new CompletableFuture<>();
        CompletableFuture<List<String>> all = feed.isolated(Flux.create(
                        sink -> sink.next("first").next(later.join()).complete()))
                .collectList()
                .toFuture();

        await().atMost(Duration.ofSeconds(30)).until(() -> statistics().successes() == 1);
        later.complete("later");

        assertThat(all.join()).containsExactly("first", "later");
    }

    @Test
    void aTrialIsDecidedByTheFirstElement() {
        halfOpen();

        feed.flux(prices.asFlux()).subscribe(received::add);
        assertThat(statistics().state()).isEqualTo(CircuitState.HALF_OPEN);

        prices.tryEmitNext("first");
        assertThat(statistics().state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aSubscriberThatAsksLateIsNoTimeout() {
        policy(all -> all.timeout(TIMEOUT));
        BaseSubscriber<String> late = new BaseSubscriber<>() {
            @Override
            protected void hookOnSubscribe(Subscription subscription) {}
        };
        feed.flux(Flux.just("first")).doOnNext(received::add).subscribe(late);

        kit.advance(Duration.ofHours(1));
        late.request(1);

        assertThat(received).containsExactly("first");
        assertThat(statistics().timeouts()).isZero();
    }

    @Test
    void aLateErrorHasTheFallbackOnlyIfItIsAFailure() {
        policy(all -> all.breaker(BreakerPolicy.builder()
                .ignoreExceptions(IllegalArgumentException.class.getName())
                .build()));

        assertThat(failingLate(new IOException())).isCompletedWithValue(List.of("first", "IOException"));
        assertThat(failingLate(new IllegalArgumentException())).isCompletedExceptionally();
        assertThat(failingLate(new HttpClientErrorException(HttpStatus.NOT_FOUND)))
                .isCompletedExceptionally();
    }

    @Test
    void aPlainMethodOnAnEventLoopWaitsForNeitherARetryNorAPlace() {
        policy(all -> all.retry(RetryPolicy.builder().build())
                .bulkhead(BulkheadPolicy.builder(1).maxWait(SECOND).build()));
        Mono<String> onEventLoop = Mono.fromCallable(feed::plain).subscribeOn(Schedulers.parallel());

        assertThatThrownBy(onEventLoop::block).hasMessage("down");
        assertThat(statistics().attempts()).isOne();

        kit.fusebox().guard("e").acquire();
        assertThat(onEventLoop.toFuture())
                .failsWithin(Duration.ofSeconds(30))
                .withThrowableThat()
                .withCauseInstanceOf(BulkheadFullException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aTimeoutCancelsTheWorkAndFreesItsPlace(Type type) {
        policy(all -> all.timeout(TIMEOUT).bulkhead(BulkheadPolicy.builder(1).build()));
        AtomicInteger cancelled = new AtomicInteger();

        CompletableFuture<String> call = guarded(type, Mono.<String>never().doOnCancel(cancelled::incrementAndGet))
                .toFuture();
        kit.advance(SECOND);

        assertThat(call).isCompletedExceptionally();
        assertThat(cancelled).hasValue(1);
        assertThat(guarded(type, Mono.just("next")).block()).isEqualTo("next");
    }

    @ParameterizedTest
    @EnumSource
    void retriesDoNotMultiplyAcrossThreads(Type type) {
        policy(all -> all.retry(RetryPolicy.builder().baseDelay(Duration.ZERO).build()));
        AtomicInteger attempts = new AtomicInteger();
        Mono<String> inner =
                guarded(type, Mono.defer(() -> Mono.error(new IOException("attempt " + attempts.incrementAndGet()))));

        CompletableFuture<String> call = guarded(
                        type,
                        onAnotherThread(inner).publishOn(Schedulers.parallel()).onErrorMap(IllegalStateException::new))
                .toFuture();
        letTimePassUntilDone(call);

        assertThat(attempts).hasValue(3);
    }

    @Test
    void norDoTheyAroundAGuardedWebClient() {
        policy(all -> all.retry(RetryPolicy.builder().baseDelay(Duration.ZERO).build()));
        try (ScriptedServer server = new ScriptedServer()) {
            server.answers(503);
            Mono<String> request = WebClient.builder()
                    .filter(FuseboxExchangeFilter.of(kit.fusebox()))
                    .build()
                    .get()
                    .uri(server.origin())
                    .retrieve()
                    .bodyToMono(String.class);

            CompletableFuture<String> call = feed.mono(onAnotherThread(request)).toFuture();
            letTimePassUntilDone(call);

            assertThat(call).isCompletedExceptionally();
            assertThat(server.requests).hasSize(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNestedCallOnAnotherThreadSharesTheTrial(Type type) {
        halfOpen();

        assertThat(guarded(type, onAnotherThread(guarded(type, Mono.just("healed"))))
                        .block())
                .isEqualTo("healed");
        assertThat(statistics().state()).isEqualTo(CircuitState.CLOSED);
    }

    @ParameterizedTest
    @EnumSource
    void aCancellationThatTheSubscriberDidNotAskForIsAFailure(Type type) {
        assertThat(guarded(type, Mono.error(new CancellationException())).toFuture())
                .isCompletedExceptionally();
        assertThat(statistics().failures()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aSubscriberThatGivesUpOnASlowCallOpensTheBreaker(Type type) {
        policy(all -> all.breaker(
                BreakerPolicy.builder().windowCalls(1).slowAfter(SECOND).build()));

        CompletableFuture<String> call = guarded(type, Mono.never()).toFuture();
        kit.advance(SECOND.multipliedBy(2));
        call.cancel(true);

        assertThat(statistics().state()).isEqualTo(CircuitState.OPEN);
    }

    private Mono<String> guarded(Type type, Mono<String> source) {
        return type == Type.MONO ? feed.mono(source) : feed.flux(source.flux()).single();
    }

    private static Mono<String> onAnotherThread(Mono<String> inner) {
        return Mono.just("go").publishOn(Schedulers.parallel()).flatMap(go -> inner);
    }

    private CompletableFuture<List<String>> failingLate(Exception error) {
        return feed.withFallback(Flux.just("first").concatWith(Flux.error(error)))
                .collectList()
                .toFuture();
    }

    private void letTimePassUntilDone(CompletableFuture<?> call) {
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            kit.advance(SECOND);
            return call.isDone();
        });
    }

    private void halfOpen() {
        policy(all -> all.breaker(BreakerPolicy.builder().probes(1).build()));
        kit.trip("e");
        kit.advance(Duration.ofHours(1));
    }
}
