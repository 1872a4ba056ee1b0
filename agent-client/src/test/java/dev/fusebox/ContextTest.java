package dev.fusebox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.spi.ContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;

@Timeout(60)
class ContextTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    private static final ContextKey<String> TRACE = ContextKey.named("trace");
    private static final Policy RETRYING = Policy.builder("all", "*")
            .retry(RetryPolicy.builder().baseDelay(Duration.ofMillis(1)).build())
            .build();

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final ExecutorService client = Executors.newSingleThreadExecutor();
    private final Fusebox fusebox = Fusebox.builder("checkout")
            .defaults(RETRYING)
            .propagate(() -> {
                throw new IllegalStateException("A propagator's own fault");
            })
            .propagate(ContextPropagator.of(TENANT))
            .build();
    private final Guard guard = fusebox.guard("payments/charge").idempotent();

    @AfterEach
    void stop() {
        client.shutdownNow();
        fusebox.close();
    }

    @Test
    void everyIsolatedAttemptAndTheFallbackSeeIt() {
        inRequest(() -> guard.isolated().call(() -> fail(look()), failure -> look()));

        assertThat(seen).hasSize(4).containsOnly("r1 t1 acme");
    }

    @Test
    void everyAsyncAttemptJudgeAndFallbackSeesItAndTheThreadsAreCleanAfterwards() throws Exception {
        Semaphore started = new Semaphore(0);
        Supplier<CompletionStage<String>> elsewhere = () -> {
            look();
            return CompletableFuture.supplyAsync(
                    () -> {
                        started.acquireUninterruptibly();
                        return fail("down");
                    },
                    client);
        };
        Guard judged = guard.onException(
                IllegalStateException.class, e -> look().isEmpty() ? Verdict.IGNORED : Verdict.FAILURE);

        CompletableFuture<String> call = inRequest(() -> judged.callAsync(elsewhere, failure -> look()));
        started.release(3);
        call.get();

        assertThat(seen).hasSize(7).containsOnly("r1 t1 acme");
        assertThat(client.submit(this::look).get()).isEqualTo("null null null");
    }

    @Test
    void aWorkerKeepsNothingThatAnAttemptLeftInItsContext() {
        for (int i = 0; i < 20; i++) {
            guard.isolated().call(() -> {
                look();
                MDC.put("request", "left behind");
                TENANT.set("left behind");
                return "ok";
            });
        }

        assertThat(seen).containsOnly("null null null");
    }

    @Test
    void theClassLoaderFollowsToo() {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        ClassLoader application = new ClassLoader() {};
        Thread.currentThread().setContextClassLoader(application);
        try {
            assertThat(guard.isolated().call(() -> Thread.currentThread().getContextClassLoader()))
                    .isSameAs(application);
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private String look() {
        String context = MDC.get("request") + " " + Context.current().get(TRACE) + " " + TENANT.get();
        seen.add(context);
        return context;
    }

    private static String fail(String why) {
        throw new IllegalStateException(why);
    }

    private static <T> T inRequest(Supplier<T> work) {
        TENANT.set("acme");
        try (var logging = MDC.putCloseable("request", "r1");
                var tracing = Context.current().with(TRACE, "t1").makeCurrent()) {
            return work.get();
        } finally {
            TENANT.remove();
        }
    }
}
