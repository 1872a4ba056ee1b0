package dev.fusebox.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import io.opentelemetry.api.trace.StatusCode;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectionsTest extends TracedFixture {
    private static final String REASON = "fusebox.rejection.reason";

    @ParameterizedTest
    @ValueSource(strings = {"blocking", "isolated", "async", "permit"})
    void anOpenBreakerNamesThePolicyThatHasTheBreakerInItsLatestVersion(String entry) {
        Policy narrower = Policy.builder("charge", ENDPOINT)
                .retry(RetryPolicy.builder().build())
                .build();
        Policy.Builder broader = payments().breaker(BreakerPolicy.builder().build());
        kit.setPolicies(narrower, broader.build());
        kit.setPolicies(narrower, broader.description("Edited").build());
        kit.trip(ENDPOINT);

        assertThatThrownBy(() -> asCaller(() -> switch (entry) {
                    case "blocking" -> guard.call(() -> "ok");
                    case "isolated" -> guard.isolated().call(() -> "ok");
                    case "async" -> guard.callAsync(CompletableFuture::new).join();
                    default -> guard.acquire();
                }))
                .hasMessageContaining(ENDPOINT);

        assertThat(eventNames()).containsExactly("fusebox.rejection");
        assertThat(attributesOf(0)).isEqualTo(under("payments", 2, "fusebox.attempt", 1L, REASON, "open"));
        assertThat(exported("caller").getStatus().getStatusCode()).isEqualTo(StatusCode.UNSET);
    }

    @Test
    void aForceOpenWithNoPolicyNamesItsOverride() {
        kit.forceOpen(ENDPOINT);

        asCaller(() -> guard.call(() -> "ok", rejection -> "spare"));

        assertThat(eventNames()).containsExactly("fusebox.rejection", "fusebox.fallback");
        assertThat(attributesOf(0))
                .containsAllEntriesOf(Map.of(REASON, "forced", "fusebox.override.action", "force-open"))
                .containsKey("fusebox.override.id")
                .doesNotContainKeys("fusebox.policy.name", "fusebox.policy.version");
        assertThat(attributesOf(1))
                .containsAllEntriesOf(Map.of(REASON, "forced", "error.type", CircuitOpenException.class.getName()));
    }

    @Test
    void aRetryThatTheRateLimitRefusesShowsThoughTheCallerGetsTheFailureBeforeIt() {
        kit.setPolicies(payments()
                .retry(RetryPolicy.builder().build())
                .rateLimit(RateLimitPolicy.builder(1).per(Duration.ofHours(1)).build())
                .build());

        asCaller(() -> guard.idempotent()
                .call(
                        () -> {
                            throw new IllegalStateException();
                        },
                        failure -> "spare"));

        assertThat(eventNames()).containsExactly("fusebox.retry", "fusebox.rejection", "fusebox.fallback");
        assertThat(attributesOf(1)).isEqualTo(under("payments", 1, "fusebox.attempt", 2L, REASON, "rate-limit"));
        assertThat(attributesOf(2)).isEqualTo(under("payments", 1, "error.type", "java.lang.IllegalStateException"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bulkhead", "timeout"})
    void aWaitInTheQueueThatRunsOutShowsAfterTheCallerHasLeftItsThread(String reason) {
        kit.setPolicies(payments()
                .bulkhead(
                        BulkheadPolicy.builder(1).maxWait(Duration.ofSeconds(2)).build())
                .timeout(TimeoutPolicy.builder()
                        .total(Duration.ofSeconds(reason.equals("timeout") ? 1 : 60))
                        .build())
                .build());
        try (Permit occupant = guard.acquire()) {
            CompletableFuture<String> queued = asCaller(() -> guard.callAsync(CompletableFuture::new));
            kit.advance(Duration.ofSeconds(2));

            assertThat(queued).isCompletedExceptionally();
        }

        assertThat(eventNames()).containsExactly("fusebox.rejection");
        assertThat(attributesOf(0)).isEqualTo(under("payments", 1, "fusebox.attempt", 1L, REASON, reason));
    }
}
