package dev.fusebox.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.Registration;
import dev.fusebox.TimeoutPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

class FuseboxExtensionTest {
    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.create();

    private record Shop(Fusebox fusebox) {
        List<String> recommendations() {
            return fusebox.guard("recommendations/list").call(() -> List.of("socks"), failure -> List.of());
        }
    }

    @Test
    void thePageDoesWithoutRecommendationsUntilTheyAreBack() {
        Shop shop = new Shop(kit.fusebox());
        kit.setPolicies(Policy.builder("all", "*")
                .breaker(BreakerPolicy.builder().build())
                .build());

        kit.trip("recommendations/list");
        assertThat(shop.recommendations()).isEmpty();
        kit.assertFallbackRan("recommendations/list");

        kit.advance(Duration.ofSeconds(30));
        assertThat(shop.recommendations()).contains("socks");
    }

    @Test
    void whatCannotHoldFailsAndSaysWhy() {
        new Shop(kit.fusebox()).recommendations();

        assertThatThrownBy(() -> kit.assertFallbackRan("recommendations/lists"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("[recommendations/list]");
        assertThatThrownBy(() -> kit.trip("recommendations/list")).hasMessageContaining("no breaker");
    }

    @Test
    void theNextTestStartsAfresh() {
        Shop shop = new Shop(kit.fusebox());
        kit.forceOpen("recommendations/*");
        assertThat(shop.recommendations()).isEmpty();

        kit.afterEach(null);

        assertThat(shop.recommendations()).contains("socks");
        assertThat(kit.fallbacks("recommendations/list")).isZero();
    }

    @Test
    @Timeout(60)
    void aBlockingCallThatWaitsForItsTurnMovesTheTime() {
        Shop shop = new Shop(kit.fusebox());
        RateLimitPolicy.Builder hourly = RateLimitPolicy.builder(1).per(Duration.ofHours(1));
        kit.setPolicies(Policy.builder("all", "*").rateLimit(hourly.build()).build());
        shop.recommendations();
        assertThat(shop.recommendations()).isEmpty();

        kit.setPolicies(Policy.builder("all", "*")
                .rateLimit(hourly.maxWait(Duration.ofHours(1)).build())
                .build());

        assertThat(shop.recommendations()).contains("socks");
    }

    @Test
    void aRateLimitDoesNotKeepABreakerFromBeingTripped() {
        kit.setPolicies(Policy.builder("all", "*")
                .breaker(BreakerPolicy.builder().build())
                .rateLimit(RateLimitPolicy.builder(2).build())
                .build());

        kit.trip("e");

        assertThat(kit.fusebox().guard("e").state()).isEqualTo(CircuitState.OPEN);
    }

    @Test
    void theNextTestHasTheWholeOfARateLimitFromTheDefaults() {
        FuseboxExtension own = FuseboxExtension.of(Fusebox.builder("shop")
                .defaults(Policy.builder("all", "*")
                        .rateLimit(RateLimitPolicy.builder(1).build())
                        .build()));
        Shop shop = new Shop(own.fusebox());
        shop.recommendations();
        assertThat(shop.recommendations()).isEmpty();

        own.afterEach(null);

        assertThat(shop.recommendations()).contains("socks");
    }

    @Test
    void timeoutsAndRetriesGoByItsTime() {
        kit.setPolicies(Policy.fromMap(Map.of(
                "name",
                "slow",
                "endpoint",
                "e",
                "timeout",
                Map.of("perAttempt", "1m"),
                "retry",
                Map.of("maxAttempts", 2, "backoff", "fixed", "baseDelay", "10s"))));
        CompletableFuture<String> call =
                kit.fusebox().guard("e").idempotent().callAsync(CompletableFuture::new, failure -> "late");

        kit.advance(Duration.ofSeconds(129));
        assertThat(call).isNotDone();
        kit.advance(Duration.ofSeconds(1));

        assertThat(call).isCompletedWithValue("late");
        assertThat(kit.fusebox().guard("e").statistics().timeouts()).isEqualTo(2);
    }

    @Test
    void theKitInjectsFailuresAndDelaysInNoTime() {
        kit.setPolicies(Policy.builder("prices", "prices/*")
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofMinutes(1))
                        .build())
                .build());
        Guard prices = kit.fusebox().guard("prices/quote");

        Registration failures = kit.injectFailure("prices/*");
        assertThat(prices.<Object, RuntimeException>call(() -> "real", failure -> failure))
                .isInstanceOf(InjectedFailureException.class);
        failures.close();
        kit.injectDelay("prices/*", Duration.ofMinutes(5));
        assertThat(prices.<Object, RuntimeException>call(() -> "real", failure -> failure))
                .isInstanceOf(CallTimeoutException.class);

        assertThat(kit.fallbacks("prices/quote")).isEqualTo(2);
        assertThatThrownBy(() -> kit.injectFailure("prices/*", 101)).hasMessageContaining("percent");
    }
}
