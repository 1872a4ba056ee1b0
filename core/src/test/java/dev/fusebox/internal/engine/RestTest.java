package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Permit;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** After the agent has closed, guards go on working, but nothing that has ended leaves a timer. */
class RestTest extends EngineFixture {

    @Test
    void anExpiryThatWasAlreadyUnderWaySetsNoTimerForTheNext() {
        forceOpenFor(seconds(3));
        forceOpenFor(seconds(60));
        // This runs after the expiry's timer, and before the work that it hands on.
        time.schedule(seconds(3).toNanos(), this::close);

        time.advance(seconds(3));

        assertThat(time.pendingTimers()).isZero();
        assertThat(admitted(1)).isZero();
        time.advance(seconds(57));
        assertThat(admitted(1)).isOne();
    }

    @Test
    void aBreakerThatTripsAfterwardsCoolsDownWithoutATimer() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(30)));
        close();

        fail(1);

        assertThat(time.pendingTimers()).isZero();
        assertThat(guard.state()).isEqualTo(OPEN);
        time.advance(seconds(30));
        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void anOpenBreakerDropsItsTimer() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(30)));
        fail(1);

        close();

        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void aCallThatWasRunningTakesItsTimerWithIt() {
        timeOutAfter(seconds(60));
        Permit running = guard.acquire();
        close();
        assertThat(time.pendingTimers()).isOne();

        running.complete(Verdict.SUCCESS);

        assertThat(time.pendingTimers()).isZero();
    }

    @Test
    void aLaterCallStillTimesOut() {
        timeOutAfter(seconds(60));
        close();
        CompletableFuture<String> hung = guard.callAsync(CompletableFuture<String>::new);

        time.advance(seconds(60));

        assertThatThrownBy(() -> hung.getNow("still running")).hasCauseInstanceOf(CallTimeoutException.class);
    }

    private void close() {
        time.rest();
        engine.rest();
    }

    private void timeOutAfter(Duration limit) {
        push(policy -> policy.timeout(TimeoutPolicy.builder().perAttempt(limit).build()));
    }
}
