package dev.fusebox.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.Guard;
import dev.fusebox.HedgePolicy;
import dev.fusebox.Permit;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.AdapterGuard;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttemptsTest extends TracedFixture {
    private static final String ATTEMPT = "fusebox.attempt";
    private static final String DRILL = "fusebox.drill";
    private static final RetryPolicy TWICE = RetryPolicy.builder()
            .maxAttempts(2)
            .backoff(Backoff.FIXED)
            .baseDelay(Duration.ofMillis(100))
            .jitterPercent(0)
            .build();
    private static final TimeoutPolicy ONE_SECOND =
            TimeoutPolicy.builder().perAttempt(Duration.ofSeconds(1)).build();

    @Test
    void aSuccessAndAPlainFailureShowNothing() {
        kit.setPolicies(payments().retry(TWICE).timeout(ONE_SECOND).build());

        asCaller(() -> guard.call(() -> "ok"));
        asCaller(() -> guard.callAsync(() -> CompletableFuture.failedFuture(new IllegalStateException())));

        assertThat(eventNames()).isEmpty();
    }

    @Test
    void aRetryGivesItsWaitAndTheTypeOfTheFailureButNotItsMessage() {
        kit.setPolicies(payments().retry(TWICE).build());

        asCaller(() -> assertThatThrownBy(() -> guard.idempotent().call(TracedFixture::broken)));

        assertThat(eventNames()).containsExactly("fusebox.retry");
        assertThat(attributesOf(0))
                .isEqualTo(under(
                        "payments", 1, ATTEMPT, 2L, "fusebox.delay_ms", 100.0, "error.type", "java.io.IOException"));
    }

    @Test
    void aFallbackThatDeclinesDoesNotShow() {
        RuntimeException failure = new IllegalStateException();

        asCaller(() -> assertThatThrownBy(() -> guard.call(
                () -> {
                    throw failure;
                },
                same -> {
                    throw failure;
                })));

        assertThat(eventNames()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatADrillCausesIsMarked(boolean async) {
        kit.setPolicies(payments().retry(TWICE).timeout(ONE_SECOND).build());
        kit.injectDelay(ENDPOINT, Duration.ofSeconds(5));
        Guard repeatable = guard.idempotent();

        Object unused = asCaller(() -> async
                ? repeatable.callAsync(() -> CompletableFuture.completedFuture("ok"), failure -> "spare")
                : repeatable.call(() -> "ok", failure -> "spare"));
        kit.advance(Duration.ofSeconds(5));

        assertThat(eventNames())
                .containsExactly(
                        DRILL, "fusebox.timeout", "fusebox.retry", DRILL, "fusebox.timeout", "fusebox.fallback");
        assertThat(List.of(0, 1, 2, 3, 4, 5))
                .allSatisfy(event ->
                        assertThat(attributesOf(event)).containsAllEntriesOf(under("payments", 1, DRILL, true)));
        assertThat(attributesOf(3))
                .containsAllEntriesOf(
                        Map.of(ATTEMPT, 2L, "fusebox.delay_ms", 5000.0, "fusebox.override.action", "inject-delay"))
                .containsKey("fusebox.override.id");
        assertThat(attributesOf(4)).containsAllEntriesOf(Map.of(ATTEMPT, 2L, "fusebox.timeout_ms", 1000.0));
    }

    @Test
    void soIsARejectionByABreakerThatADrillHasOpened() {
        kit.setPolicies(payments()
                .breaker(BreakerPolicy.builder().minimumCalls(1).build())
                .build());
        kit.injectFailure(ENDPOINT);

        asCaller(() -> guard.call(() -> "ok", failure -> "spare") + guard.call(() -> "ok", failure -> "spare"));

        assertThat(eventNames()).containsExactly(DRILL, "fusebox.fallback", "fusebox.rejection", "fusebox.fallback");
        assertThat(attributesOf(0)).containsEntry("fusebox.override.action", "inject-failure");
        assertThat(List.of(1, 2, 3))
                .allSatisfy(event -> assertThat(attributesOf(event)).containsEntry(DRILL, true));
    }

    @Test
    void aHedgeShowsAsItStartsAndAgainIfItWins() {
        kit.setPolicies(payments()
                .hedge(HedgePolicy.builder()
                        .extraLoadPercent(50)
                        .after(Duration.ofMillis(50))
                        .build())
                .build());
        CompletableFuture<String> quick = CompletableFuture.completedFuture("quick");
        Iterator<CompletableFuture<String>> replies =
                List.of(quick, new CompletableFuture<String>(), quick).iterator();
        guard.hedged().callAsync(replies::next).join();

        CompletableFuture<String> call = asCaller(() -> guard.hedged().callAsync(replies::next));
        kit.advance(Duration.ofMillis(50));

        assertThat(call).isCompletedWithValue("quick");
        assertThat(eventNames()).containsExactly("fusebox.hedge", "fusebox.hedge_win");
        assertThat(List.of(attributesOf(0), attributesOf(1))).containsOnly(under("payments", 1, ATTEMPT, 1L));
    }

    @Test
    void aPermitsTimeoutShowsOnTheSpanThatAcquiredItWithTheVersionThatItRanUnder() {
        kit.setPolicies(payments().timeout(ONE_SECOND).build());
        Permit permit = asCaller(guard::acquire);
        kit.setPolicies(payments().timeout(ONE_SECOND).retry(TWICE).build());

        kit.advance(Duration.ofSeconds(1));
        permit.close();

        assertThat(eventNames()).containsExactly("fusebox.timeout");
        assertThat(attributesOf(0)).isEqualTo(under("payments", 1, ATTEMPT, 1L, "fusebox.timeout_ms", 1000.0));
    }

    @Test
    void anAdaptersDefaultTimeoutBlamesNoPolicy() {
        kit.setPolicies(payments().retry(TWICE).build());
        Guard limited = AdapterGuard.of(guard).withDefaultTimeout(Duration.ofSeconds(1));

        CompletableFuture<String> call = asCaller(() -> limited.callAsync(CompletableFuture::new));
        kit.advance(Duration.ofSeconds(1));

        assertThat(call).isCompletedExceptionally();
        assertThat(attributesOf(0)).containsOnlyKeys("fusebox.endpoint", ATTEMPT, "fusebox.timeout_ms");
    }
}
