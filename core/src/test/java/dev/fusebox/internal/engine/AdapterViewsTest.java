package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Guard;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AdapterViewsTest extends EngineFixture {
    private final Guard limited = AdapterGuard.of(guard).withDefaultTimeout(seconds(1));

    @Test
    void aDefaultTimeoutEndsAnAttemptAndIsCounted() {
        CompletableFuture<String> call = limited.callAsync(EngineFixture::<String>cancellable, Exception::getMessage);
        time.advance(seconds(1));

        assertThat(call).isCompletedWithValue(ENDPOINT + " timed out after 1s");
        assertThat(guard.statistics().timeouts()).isOne();
    }

    @Test
    void aPolicysTimeoutReplacesIt() {
        push(policy -> policy.timeout(TimeoutPolicy.builder().total(seconds(5)).build()));

        CompletableFuture<String> call = limited.callAsync(EngineFixture::<String>cancellable, Exception::getMessage);
        time.advance(seconds(4));
        assertThat(call).isNotDone();

        time.advance(seconds(1));
        assertThat(call).isCompletedWithValue(ENDPOINT + " timed out after 5s in total");
    }

    @Test
    void anExceptionCanBeJudgedWithoutBeingCounted() {
        breaker(rules -> rules.ignoreExceptions(IllegalArgumentException.class.getName()));
        AdapterGuard judging = AdapterGuard.of(guard.onException(IOException.class, thrown -> Verdict.SUCCESS));

        assertThat(judging.isFailure(new IllegalStateException())).isTrue();
        assertThat(judging.isFailure(new IllegalArgumentException())).isFalse();
        assertThat(judging.isFailure(new IOException())).isFalse();
        assertThat(guard.statistics().failures()).isZero();
    }
}
