package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** What the tests of the rate limit share. */
abstract class RateLimitFixture extends EngineFixture {
    private final long origin = time.nanos();

    void limit(RateLimitPolicy.Builder limit) {
        push(policy -> policy.rateLimit(limit.build()));
    }

    /** Its result is the millisecond of the test at which its attempt started. */
    CompletableFuture<Long> start() {
        return guard.callAsync(() -> CompletableFuture.completedFuture(
                Duration.ofNanos(time.nanos() - origin).toMillis()));
    }

    /** Of a call that must be rejected. */
    Duration retryAfter() {
        return catchThrowableOfType(RateLimitedException.class, () -> succeed(1))
                .retryAfter();
    }

    static void assertFailed(CompletableFuture<?> call, Class<? extends Exception> cause) {
        assertThatThrownBy(() -> call.getNow(null)).hasCauseInstanceOf(cause);
    }
}
