package dev.fusebox.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The agent's own timer and workers. */
class RealThreadsTest extends TracedFixture {
    private final Fusebox fusebox = Fusebox.builder("checkout")
            .observe(new FuseboxTracing())
            .controlPlane()
            .defaults(payments()
                    .timeout(TimeoutPolicy.builder()
                            .perAttempt(Duration.ofMillis(20))
                            .build())
                    .retry(RetryPolicy.builder()
                            .maxAttempts(2)
                            .baseDelay(Duration.ofMillis(1))
                            .build())
                    .build())
            .build();
    private final Guard repeatable = fusebox.guard(ENDPOINT).idempotent();

    @AfterEach
    void close() {
        fusebox.close();
    }

    @Test
    void anAsynchronousCallShowsOnItsCallersSpanAndItsRetryIsThatSpansChild() {
        CompletableFuture<String> call = asCaller(() -> repeatable.callAsync(
                () -> {
                    tracer.spanBuilder("attempt").startSpan().end();
                    return new CompletableFuture<>();
                },
                timeout -> "spare"));

        Span next = tracer.spanBuilder("next").startSpan();
        try (Scope scope = next.makeCurrent()) {
            assertThat(call.join()).isEqualTo("spare");
        }
        next.end();

        assertTimedOutTwice();
        assertThat(exported("next").getEvents()).isEmpty();
        assertThat(exporter.getFinishedSpanItems())
                .filteredOn(span -> span.getName().equals("attempt"))
                .hasSize(2)
                .allMatch(span -> span.getParentSpanContext().equals(caller.getSpanContext()));
    }

    @Test
    void soDoesAnIsolatedCall() {
        asCaller(() -> repeatable.isolated().call(RealThreadsTest::hang, timeout -> "spare"));

        assertTimedOutTwice();
    }

    @Test
    void soDoesABlockingCallThatTheTimerInterrupts() {
        asCaller(() -> repeatable.call(RealThreadsTest::hang, timeout -> "spare"));

        assertTimedOutTwice();
    }

    @Test
    void theCallersSpanIsCurrentOnAWorker() {
        assertThat(asCaller(() -> fusebox.guard("patient").isolated().call(Span::current)))
                .isSameAs(caller);
    }

    @Test
    void withNoSpanACallGoesAsEverAndStartsNone() {
        assertThat(repeatable.call(RealThreadsTest::hang, timeout -> "spare")).isEqualTo("spare");
        assertThat(exporter.getFinishedSpanItems()).isEmpty();
    }

    private void assertTimedOutTwice() {
        assertThat(eventNames())
                .containsExactly("fusebox.timeout", "fusebox.retry", "fusebox.timeout", "fusebox.fallback");
        assertThat(attributesOf(2)).isEqualTo(under("payments", 0, "fusebox.attempt", 2L, "fusebox.timeout_ms", 20.0));
    }

    private static String hang() {
        try {
            return new LinkedBlockingQueue<String>().take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
