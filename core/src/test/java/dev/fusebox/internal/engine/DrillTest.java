package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.spi.AdapterGuard;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored") // The counts say how those calls ended.
class DrillTest extends EngineFixture {
    private final AtomicInteger made = new AtomicInteger();

    @ParameterizedTest
    @EnumSource(EntryPoint.class)
    void anInjectedFailureNeverReachesTheDependencyAndOpensTheBreakerAsADrill(EntryPoint entry) {
        breaker(rules -> rules.windowCalls(2).minimumCalls(2).recordExceptions("java.io.IOException"));
        drill(OverrideAction.INJECT_FAILURE, 100, Duration.ZERO);

        for (int call = 0; call < 2; call++) {
            assertThatThrownBy(() -> entry.call(guard, time, made::incrementAndGet))
                    .isInstanceOf(InjectedFailureException.class);
        }
        assertThat(admitted(1)).isZero();

        assertThat(made).hasValue(0);
        assertThat(endpoint().isTrippedByDrill()).isTrue();
        assertThat(endpoint().drainDrills()).isEqualTo(Map.of("drill", new DrillCounts(2, 2, 0)));
        assertThat(guard.statistics().callsLostToDrills()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(EntryPoint.class)
    void aDelayComesBeforeTheCall(EntryPoint entry) throws Exception {
        drill(OverrideAction.INJECT_DELAY, 100, millis(250));
        long started = time.nanos();

        entry.call(guard, time, () -> made.addAndGet((int) ((time.nanos() - started) / 1_000_000)));

        assertThat(made).hasValue(250);
        assertThat(endpoint().drainDrills()).isEqualTo(Map.of("drill", DrillCounts.PASSED));
    }

    @ParameterizedTest
    @EnumSource(names = "BY_HAND", mode = EnumSource.Mode.EXCLUDE)
    void aDelayPastTheTimeoutTimesOutWithNoCallMade(EntryPoint entry) {
        push(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        drill(OverrideAction.INJECT_DELAY, 100, seconds(30));

        assertThatThrownBy(() -> entry.call(guard, time, made::incrementAndGet))
                .isInstanceOf(CallTimeoutException.class)
                .hasStackTraceContaining("A drill has caused this failure");
        time.advance(seconds(40));

        assertThat(made).hasValue(0);
        assertThat(guard.statistics().running()).isZero();
        assertThat(endpoint().drainDrills()).isEqualTo(Map.of("drill", DrillCounts.FAILED));
    }

    @Test
    void aCallIsCountedOnceWhateverItsRetriesAndAFallbackAroundItIsCredited() {
        push(policy -> policy.retry(RetryPolicy.builder()
                .maxAttempts(3)
                .retryExceptions("java.io.IOException")
                .build()));
        drill(OverrideAction.INJECT_FAILURE, 100, Duration.ZERO);

        assertThat(guard.idempotent().call(() -> "real", failure -> "own")).isEqualTo("own");
        assertThat(engine.guard("page").call(() -> guard.call(() -> "real"), failure -> "outer"))
                .isEqualTo("outer");
        assertThatThrownBy(() -> guard.call(() -> "real", failure -> {
                    throw new IllegalStateException("The fallback is broken");
                }))
                .isInstanceOf(IllegalStateException.class);

        assertThat(guard.statistics().drillAttempts()).isEqualTo(5);
        assertThat(endpoint().drainDrills()).isEqualTo(Map.of("drill", new DrillCounts(3, 3, 2)));
    }

    @Test
    void itHitsItsShareAndEndsOnTimeByItself() {
        drill(OverrideAction.INJECT_FAILURE, 25, Duration.ZERO);
        assertThat(admitted(2000)).isBetween(1400, 1600);

        time.jump(seconds(60));

        assertThat(admitted(100)).isEqualTo(100);
    }

    @Test
    void endingItFreesTheCallsThatItHolds() {
        drill(OverrideAction.INJECT_DELAY, 100, seconds(30));
        CompletableFuture<String> call = guard.callAsync(() -> CompletableFuture.completedFuture("real"));
        time.advance(seconds(1));
        assertThat(call).isNotDone();

        overrides.clear();
        apply();
        time.advance(millis(100));

        assertThat(call).isCompletedWithValue("real");
    }

    @Test
    void aForceOpenRanksAboveIt() {
        drill(OverrideAction.INJECT_FAILURE, 100, Duration.ZERO);
        override(OverrideAction.FORCE_OPEN);

        assertThatThrownBy(() -> guard.call(() -> "real")).isInstanceOf(CircuitOpenException.class);
        assertThat(endpoint().drainDrills()).isEmpty();
    }

    @Test
    void aRealOutageDuringASmallDrillIsNotPutDownToIt() {
        breaker(rules -> rules.windowCalls(20).minimumCalls(20));
        drill(OverrideAction.INJECT_FAILURE, 5, Duration.ZERO);

        for (int call = 0; call < 20; call++) {
            assertThatThrownBy(() -> guard.call(EngineFixture::broken));
        }

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
        assertThat(endpoint().isTrippedByDrill()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSmallDelayDoesNotExcuseRealFailuresOrARealHang(boolean hangs) {
        push(policy -> policy.breaker(BreakerPolicy.builder().windowCalls(2).build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        drill(OverrideAction.INJECT_DELAY, 100, millis(50));

        for (int call = 0; call < 2; call++) {
            guard.callAsync(() -> hangs ? cancellable() : CompletableFuture.failedFuture(new IOException("down")));
            time.advance(seconds(2));
        }

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
        assertThat(endpoint().isTrippedByDrill()).isFalse();
        assertThat(guard.statistics().callsLostToDrills()).isZero();
    }

    @Test
    void aGuardAroundTheDrilledOneKnowsItsTimeoutsAndRejectionsForTheDrills() {
        push(policy -> policy.breaker(BreakerPolicy.builder().windowCalls(4).build())
                .timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        drill(OverrideAction.INJECT_DELAY, 100, seconds(5));
        Guard outer = engine.guard("payments/page");
        admitted(4);

        for (int call = 0; call < 4; call++) {
            assertThatThrownBy(() -> outer.call(() -> guard.call(() -> "real")))
                    .isInstanceOf(CircuitOpenException.class);
        }

        assertThat(((GuardView) outer).target().isTrippedByDrill()).isTrue();
        assertThat(outer.statistics().callsLostToDrills()).isEqualTo(4);
    }

    @Test
    void trialsThatReallyFailAfterADrillAreNoLongerItsDoing() {
        breaker(rules -> rules.windowCalls(2)
                .minimumCalls(2)
                .probes(1)
                .openFor(seconds(90))
                .openForJitterPercent(0));
        drill(OverrideAction.INJECT_FAILURE, 100, Duration.ZERO);
        admitted(2);
        time.advance(seconds(100));
        assertThat(endpoint().isTrippedByDrill()).isTrue();

        fail(1);
        assertThat(endpoint().isTrippedByDrill()).isFalse();
        time.advance(seconds(100));
        drill(OverrideAction.INJECT_FAILURE, 100, Duration.ZERO);
        admitted(1);

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
        assertThat(endpoint().isTrippedByDrill())
                .as("nor does another drill take the outage over")
                .isFalse();
    }

    @Test
    void aCallThatMustNotWaitIsNotDelayed() {
        drill(OverrideAction.INJECT_DELAY, 100, seconds(30));

        assertThat(AdapterGuard.of(guard).withoutWaiting().call(() -> "real")).isEqualTo("real");
        assertThat(time.sleeps()).isEmpty();
    }

    private void drill(OverrideAction action, double percent, Duration delay) {
        overrides.add(new ActiveOverride(
                "drill",
                action,
                EXACT,
                percent,
                1,
                OptionalLong.of(time.nanos() + seconds(60).toNanos()),
                delay));
        apply();
    }

    private Endpoint endpoint() {
        return ((GuardView) guard).target();
    }
}
