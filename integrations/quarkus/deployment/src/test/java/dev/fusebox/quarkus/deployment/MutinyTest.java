package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.Statistics;
import io.quarkus.test.QuarkusUnitTest;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.helpers.test.AssertSubscriber;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Its policies come from a file that is shipped with the application. */
@Timeout(60)
class MutinyTest {
    private static final String POLICIES = """
            name: all
            endpoint: "*"
            retry: {baseDelay: 1ms, budgetPercent: unlimited}
            ---
            name: timed
            endpoint: timed/*
            timeout: {perAttempt: 200ms}
            bulkhead: {maxConcurrent: 1}
            ---
            name: single
            endpoint: single
            bulkhead: {maxConcurrent: 1}
            ---
            name: fragile
            endpoint: fragile
            breaker: {windowCalls: 1, minimumCalls: 1, openFor: 50ms, slowAfter: 1h}
            ---
            name: slow
            endpoint: slow
            breaker: {slowAfter: 1ms}
            """;

    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withApplicationRoot(
                    jar -> jar.addClass(Shop.class).addAsResource(new StringAsset(POLICIES), "policies.yaml"))
            .overrideRuntimeConfigKey("fusebox.defaults-file", "classpath:policies.yaml");

    @Singleton
    static class Shop {
        @Guarded("timed/uni")
        Uni<String> timed(Supplier<Uni<String>> work) {
            return work.get();
        }

        @Guarded("single")
        Uni<String> single(Supplier<Uni<String>> work) {
            return work.get();
        }

        @Guarded("timed/stage")
        CompletionStage<String> stage(CompletionStage<String> work) {
            return work;
        }

        @Guarded(value = "outer", idempotent = true)
        Uni<String> outer(Supplier<Uni<String>> work) {
            return work.get();
        }

        @Guarded(value = "inner", idempotent = true)
        Uni<String> inner(Supplier<Uni<String>> work) {
            return work.get();
        }

        @Guarded("fragile")
        Uni<String> fragile(Supplier<Uni<String>> work) {
            return work.get();
        }

        @Guarded("slow")
        Uni<String> slow() {
            return Uni.createFrom().nothing();
        }

        @Guarded(value = "picky", fallback = "spare")
        Uni<String> picky(Exception failure) {
            return Uni.createFrom().failure(failure);
        }

        Uni<String> spare(Exception failure, IOException cause) {
            return Uni.createFrom().item("io");
        }

        Uni<String> spare(Exception failure, CancellationException cause) {
            return Uni.createFrom().item("cancelled");
        }

        @Guarded(value = "stream", idempotent = true, fallback = "none")
        Multi<Integer> stream(Supplier<Multi<Integer>> items) {
            return items.get();
        }

        Multi<Integer> none(Exception cause) {
            return Multi.createFrom().item(-1);
        }

        @Guarded("timed/stream")
        Multi<Integer> timedStream(Multi<Integer> items) {
            return items;
        }
    }

    @Inject
    Shop shop;

    @Inject
    Fusebox fusebox;

    @Test
    void aTimeoutCancelsAUniAndFreesItsPlace() {
        AtomicBoolean cancelled = new AtomicBoolean();

        assertThatThrownBy(() -> result(shop.timed(() ->
                        Uni.createFrom().<String>nothing().onCancellation().invoke(() -> cancelled.set(true)))))
                .isInstanceOf(CallTimeoutException.class);

        await().until(() -> cancelled.get() && statistics("timed/uni").running() == 0);
    }

    @Test
    void aCancelledUniKeepsItsPlaceUntilItsBlockingWorkEnds() {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        CompletableFuture<String> work = new CompletableFuture<>();
        Future<String> call = shop.single(() -> Uni.createFrom()
                        .item(() -> {
                            begun.complete(true);
                            return work.join();
                        })
                        .runSubscriptionOn(Infrastructure.getDefaultWorkerPool()))
                .subscribeAsCompletionStage();
        begun.join();

        call.cancel(true);

        assertThatThrownBy(() -> result(shop.single(() -> Uni.createFrom().item("second"))))
                .isInstanceOf(BulkheadFullException.class);
        work.complete("late");
        await().until(() -> statistics("single").running() == 0);
    }

    @Test
    void aStageThatCannotBeStoppedKeepsItsPlaceAfterItsTimeout() {
        CompletableFuture<String> work = new CompletableFuture<>();

        assertThatThrownBy(shop.stage(work).toCompletableFuture()::join).hasCauseInstanceOf(CallTimeoutException.class);

        assertThat(work).isNotDone();
        assertThat(statistics("timed/stage").running()).isOne();
        work.complete("late");
        await().until(() -> statistics("timed/stage").running() == 0);
    }

    @Test
    void whatAnInnerGuardHasRetriedIsNotRetriedAgainThoughThreadsChange() {
        AtomicInteger attempts = new AtomicInteger();
        Supplier<Uni<String>> failing =
                () -> Uni.createFrom().failure(new IllegalStateException("Attempt " + attempts.incrementAndGet()));

        assertThatThrownBy(() -> result(shop.outer(
                        () -> later(() -> shop.inner(failing)).emitOn(Infrastructure.getDefaultWorkerPool()))))
                .hasMessage("Attempt 3");
    }

    @Test
    void aNestedCallOfTheSameEndpointSharesTheTrial() {
        assertThatThrownBy(() -> result(shop.fragile(() -> Uni.createFrom().failure(new IllegalStateException()))))
                .isInstanceOf(IllegalStateException.class);
        await().until(() -> statistics("fragile").state() == CircuitState.HALF_OPEN);

        assertThat(result(shop.fragile(
                        () -> later(() -> shop.fragile(() -> Uni.createFrom().item("healed"))))))
                .isEqualTo("healed");

        assertThat(statistics("fragile").state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aUniThatItsSubscriberGivesUpAfterSlowAfterIsSlow() {
        assertThatThrownBy(() -> result(
                        shop.slow().ifNoItem().after(Duration.ofMillis(20)).failWith(IllegalStateException::new)))
                .isInstanceOf(IllegalStateException.class);

        await().untilAsserted(() -> assertThat(statistics("slow"))
                .extracting(Statistics::slowAttempts, Statistics::failures, Statistics::running)
                .containsExactly(1L, 0L, 0));
    }

    @Test
    void theClosestFallbackAnswersAndACancellationFromInsideIsAFailure() {
        assertThat(result(shop.picky(new IOException()))).isEqualTo("io");
        assertThat(result(shop.picky(new CancellationException()))).isEqualTo("cancelled");
        assertThatThrownBy(() -> result(shop.picky(new IllegalStateException("No fallback"))))
                .hasMessage("No fallback");

        assertThat(statistics("picky"))
                .extracting(Statistics::failures, Statistics::fallbacks)
                .containsExactly(3L, 2L);
    }

    @Test
    void theSubscribersContextReachesTheWork() {
        Uni<String> uni = shop.outer(() ->
                Uni.createFrom().context(context -> Uni.createFrom().item(context.<String>get("tenant"))));

        assertThat(uni.awaitUsing(Context.of("tenant", "north")).indefinitely()).isEqualTo("north");
    }

    @Test
    void aMultiIsRetriedAndFallsBackOnlyBeforeItsFirstItem() {
        Multi<Integer> broken = Multi.createFrom().failure(new IllegalStateException("Broken"));
        AtomicInteger attempts = new AtomicInteger();

        assertThat(shop.stream(() -> attempts.incrementAndGet() < 3
                                ? broken
                                : Multi.createFrom().items(1, 2))
                        .subscribe()
                        .asIterable())
                .containsExactly(1, 2);
        assertThat(shop.stream(() -> broken).subscribe().asIterable()).containsExactly(-1);
        assertThat(shop.stream(() -> Multi.createFrom().empty()).subscribe().asIterable())
                .isEmpty();
        shop.stream(() -> Multi.createFrom().item(1).onCompletion().switchTo(broken))
                .subscribe()
                .withSubscriber(AssertSubscriber.create(5))
                .awaitFailure()
                .assertItems(1);
    }

    @Test
    void aMultiFollowsItsSubscribersDemandAndHoldsNoPlaceAfterItsFirstItem() {
        AtomicInteger made = new AtomicInteger();
        AtomicBoolean cancelled = new AtomicBoolean();
        AssertSubscriber<Integer> subscriber = shop.stream(() -> Multi.createFrom()
                        .range(0, Integer.MAX_VALUE)
                        .invoke(made::incrementAndGet)
                        .onCancellation()
                        .invoke(() -> cancelled.set(true)))
                .subscribe()
                .withSubscriber(AssertSubscriber.create(1));

        subscriber.assertItems(0).request(2).assertItems(0, 1, 2);
        assertThat(made).hasValue(3);
        assertThat(statistics("stream").running()).isZero();
        subscriber.cancel();
        assertThat(cancelled).isTrue();
    }

    @Test
    void aMultiWithNoFirstItemTimesOut() {
        shop.timedStream(Multi.createFrom().nothing())
                .subscribe()
                .withSubscriber(AssertSubscriber.create(1))
                .awaitFailure()
                .assertFailedWith(CallTimeoutException.class);

        await().until(() -> statistics("timed/stream").running() == 0);
    }

    private static Uni<String> later(Supplier<Uni<String>> next) {
        return Uni.createFrom()
                .voidItem()
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .chain(next::get);
    }

    private static String result(Uni<String> uni) {
        return uni.await().indefinitely();
    }

    private Statistics statistics(String endpoint) {
        return fusebox.guard(endpoint).statistics();
    }
}
