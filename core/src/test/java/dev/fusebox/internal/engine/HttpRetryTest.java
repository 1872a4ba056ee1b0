package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Backoff;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.format.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Retries as an HTTP client needs them. */
class HttpRetryTest extends EngineFixture {
    private static final Duration BACKOFF = millis(100);

    @BeforeEach
    void allowRetries() {
        push(policy -> policy.retry(RetryPolicy.builder()
                .backoff(Backoff.FIXED)
                .baseDelay(BACKOFF)
                .maxDelay(seconds(30))
                .build()));
    }

    @ParameterizedTest
    @CsvSource({"0, 100", "0.05, 100", "2, 2000", "' 30 ', 30000", "1.5, 1500"})
    void secondsFromTheBackoffUpToTheMaximumAreWaited(String header, long millis) {
        assertThat(firstWait(header)).contains(millis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"31", "9223372036854775808", "99999999999999999999999999", "Fri, 31 Dec 9999 23:59:59 GMT"})
    void aboveTheMaximumTheCallGivesUp(String header) {
        assertThat(firstWait(header)).isEmpty();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "-5", "soon", "1e3", "NaN", "2s", "1,5", "Sun, 06 Nov 1994 08:49:37 GMT"})
    void nonsenseAndThePastFallBackToTheBackoff(String header) {
        assertThat(firstWait(header)).contains(BACKOFF);
    }

    @Test
    void aDateIsTheTimeUntilThen() {
        assertThat(RetryAfter.delay("Sun, 06 Nov 1994 08:49:37 GMT", Instant.parse("1994-11-06T08:49:30Z")))
                .contains(seconds(7));
    }

    @ParameterizedTest
    @EnumSource(names = "BY_HAND", mode = EnumSource.Mode.EXCLUDE)
    void threeAttemptsNeedNoMoreThanTwoConnectionsAndTheLastStaysOpen(EntryPoint entry) throws Exception {
        Semaphore pool = new Semaphore(2);
        Guard unavailable = guard.idempotent().onResult(AutoCloseable.class, response -> Verdict.FAILURE);

        entry.call(unavailable, time, () -> {
            assertThat(pool.tryAcquire()).isTrue();
            return (AutoCloseable) pool::release;
        });

        assertThat(guard.statistics().attempts()).isEqualTo(3);
        assertThat(pool.availablePermits()).isEqualTo(1);
    }

    private Optional<Duration> firstWait(String header) {
        guard.idempotent()
                .onResult(String.class, response -> Verdict.retryAfterHeader(header))
                .call(() -> "503");
        return time.sleeps().stream().findFirst();
    }
}
