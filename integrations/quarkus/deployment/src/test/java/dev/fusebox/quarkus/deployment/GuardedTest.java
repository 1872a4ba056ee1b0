package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.DecisionScope;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.RateLimitedException;
import dev.fusebox.spi.AdapterGuard;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.data.EventData;
import io.quarkus.builder.Version;
import io.quarkus.maven.dependency.Dependency;
import io.quarkus.test.QuarkusUnitTest;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;

class GuardedTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withApplicationRoot(jar -> jar.addClasses(Shop.class, Spans.class))
            .setForcedDependencies(List.of(Dependency.of("io.quarkus", "quarkus-opentelemetry", Version.getVersion())))
            .overrideConfigKey("quarkus.otel.exporter.otlp.enabled", "false")
            .overrideRuntimeConfigKey("quarkus.otel.bsp.schedule.delay", "10ms")
            .overrideRuntimeConfigKey("fusebox.defaults.all.endpoint", "*")
            .overrideRuntimeConfigKey("fusebox.defaults.all.retry.base-delay", "5ms")
            .overrideRuntimeConfigKey("fusebox.defaults.all.retry.budget-percent", "unlimited")
            .overrideRuntimeConfigKey("fusebox.defaults.partner.endpoint", "partner")
            .overrideRuntimeConfigKey("fusebox.defaults.partner.rate-limit.calls", "1")
            .overrideRuntimeConfigKey("fusebox.defaults.partner.rate-limit.per", "1h")
            .overrideRuntimeConfigKey("fusebox.defaults.partner.breaker.scope", "fleet")
            .overrideRuntimeConfigKey("fusebox.defaults.quick.endpoint", "quick")
            .overrideRuntimeConfigKey("fusebox.defaults.quick.timeout.per-attempt", "200ms");

    @Singleton
    static class Shop {
        final List<Object> log = new CopyOnWriteArrayList<>();

        @Inject
        TransactionManager transactions;

        @Guarded(value = "plain", idempotent = true, fallback = "cached")
        @Transactional
        String plain(int id) throws Exception {
            log.add(transactions.getTransaction());
            throw new IOException();
        }

        String cached(int id, Exception cause) {
            return id + " after " + cause.getClass().getSimpleName();
        }

        @Guarded(value = "stage", idempotent = true)
        CompletionStage<String> stage() {
            log.add(where());
            return log.size() < 3
                    ? CompletableFuture.failedFuture(new IOException())
                    : CompletableFuture.completedFuture("done");
        }

        @Guarded(value = "quick", idempotent = true, fallback = "spare")
        Uni<String> hanging() {
            log.add(where());
            return Uni.createFrom().nothing();
        }

        Uni<String> spare() {
            return Uni.createFrom().item(where());
        }

        /** Its span is still current in the request's context when its caller gives up. */
        @Guarded(value = "quick", isolated = true, fallback = "spareText")
        String stuck(Span own, CompletableFuture<String> release) {
            try (Scope scope = own.makeCurrent()) {
                return release.join();
            }
        }

        String spareText(Span own, CompletableFuture<String> release) {
            return "spare";
        }

        @Guarded("patient")
        Uni<String> endless() {
            return Uni.createFrom().<String>nothing().onCancellation().invoke(() -> log.add("cancelled"));
        }

        @Guarded(value = "isolated", isolated = true)
        Uni<String> isolated() {
            return Uni.createFrom().item(where());
        }
    }

    @Singleton
    static class Spans {
        @Produces
        @Singleton
        InMemorySpanExporter exporter() {
            return InMemorySpanExporter.create();
        }
    }

    @Inject
    Shop shop;

    @Inject
    Tracer tracer;

    @Inject
    InMemorySpanExporter exporter;

    @Inject
    Fusebox fusebox;

    @Inject
    Vertx vertx;

    @BeforeEach
    void forget() {
        shop.log.clear();
    }

    @Test
    void eachAttemptHasATransactionOfItsOwnAndTheFallbackComesLast() throws Exception {
        assertThat(shop.plain(7)).isEqualTo("7 after IOException");
        assertThat(shop.log).hasSize(3).doesNotContainNull().doesNotHaveDuplicates();
    }

    @Test
    void aRateLimitAndTheScopeOfABreakerComeFromTheSettings() {
        Guard partner = fusebox.guard("partner");
        partner.call(() -> "first");

        assertThatThrownBy(() -> partner.call(() -> "second")).isInstanceOf(RateLimitedException.class);
        assertThat(AdapterGuard.of(partner).policy().breaker().orElseThrow().scope())
                .isEqualTo(DecisionScope.FLEET);
    }

    @Test
    void aStagesRetriesAndItsResultComeOnTheCallersEventLoop() {
        assertThat(inARequest(() -> shop.stage().thenApply(result -> result + " " + where())))
                .isEqualTo("done r1 on the loop");
        assertThat(shop.log).containsExactly("r1 on the loop", "r1 on the loop", "r1 on the loop");
    }

    @Test
    void soDoAUnisRetriesAndItsFallbackAfterTimeouts() {
        assertThat(inARequest(() -> shop.hanging().subscribeAsCompletionStage()))
                .isEqualTo("r1 on the loop");
        assertThat(shop.log).containsExactly("r1 on the loop", "r1 on the loop", "r1 on the loop");
    }

    @Test
    void isolatedWorkLeavesTheEventLoopAndKeepsTheContext() {
        assertThat(inARequest(() -> shop.isolated()
                        .map(result -> result + ", then " + where())
                        .subscribeAsCompletionStage()))
                .isEqualTo("r1 elsewhere, then r1 on the loop");
    }

    @Test
    void aUniTakesItsPermitAtSubscriptionAndGivesItBackOnCancelling() {
        Uni<String> uni = shop.endless();
        assertThat(fusebox.guard("patient").statistics().running()).isZero();
        Future<String> running = uni.subscribeAsCompletionStage();
        assertThat(fusebox.guard("patient").statistics().running()).isOne();

        running.cancel(true);

        assertThat(fusebox.guard("patient").statistics().running()).isZero();
        assertThat(shop.log).containsExactly("cancelled");
    }

    @Test
    void aPlainMethodIsRefusedOnAnEventLoop() {
        assertThatThrownBy(() -> inARequest(() -> CompletableFuture.completedFuture(shop.plain(1))))
                .hasMessageContaining("Shop.plain is guarded, and a policy could make it wait");
        assertThat(shop.log).isEmpty();
    }

    @Test
    void aUnisTimeoutsRetriesAndFallbackShowOnTheCallersSpan() {
        Span caller = tracer.spanBuilder("uni").startSpan();

        inARequest(() -> {
            try (Scope scope = caller.makeCurrent()) {
                return shop.hanging().subscribeAsCompletionStage();
            }
        });

        assertThat(eventsOf(caller))
                .containsExactly(
                        "fusebox.timeout",
                        "fusebox.retry",
                        "fusebox.timeout",
                        "fusebox.retry",
                        "fusebox.timeout",
                        "fusebox.fallback");
    }

    @Test
    void theSpanOfIsolatedWorkThatHangsDoesNotTakeItsCallersEvents() {
        Span caller = tracer.spanBuilder("caller").startSpan();
        Span work = tracer.spanBuilder("work").startSpan();
        CompletableFuture<String> release = new CompletableFuture<>();

        inARequest(() -> vertx.executeBlocking(() -> {
                    try (Scope scope = caller.makeCurrent()) {
                        return shop.stuck(work, release);
                    }
                })
                .toCompletionStage());
        release.complete("late");

        assertThat(eventsOf(caller)).containsExactly("fusebox.timeout", "fusebox.fallback");
        assertThat(eventsOf(work)).isEmpty();
    }

    private List<String> eventsOf(Span span) {
        exporter.reset();
        span.end();
        await().until(() -> !exporter.getFinishedSpanItems().isEmpty());
        return exporter.getFinishedSpanItems().get(0).getEvents().stream()
                .map(EventData::getName)
                .toList();
    }

    private static String where() {
        return MDC.get("request") + (Context.isOnEventLoopThread() ? " on the loop" : " elsewhere");
    }

    private String inARequest(Callable<CompletionStage<String>> work) {
        Context request = VertxContext.getOrCreateDuplicatedContext(vertx);
        return CompletableFuture.completedFuture(work)
                .thenComposeAsync(
                        given -> {
                            MDC.put("request", "r1");
                            try {
                                return given.call();
                            } catch (Exception e) {
                                return CompletableFuture.failedFuture(e);
                            }
                        },
                        task -> request.runOnContext(ignored -> task.run()))
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
    }
}
