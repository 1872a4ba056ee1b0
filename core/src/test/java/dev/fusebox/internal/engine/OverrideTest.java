package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Permit;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.traffic.Counter;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class OverrideTest extends EngineFixture {
    private static final Scope PREFIX = new Scope("payments/*", null, null);

    @Test
    void aForceOpenWorksWithNoPolicyAndOnGuardsMadeLater() {
        override(OverrideAction.FORCE_OPEN, PREFIX);

        assertThatThrownBy(() -> succeed(1))
                .isInstanceOf(CircuitOpenException.class)
                .hasMessageContaining("forced");
        assertThat(engine.guard("payments/refund").state()).isEqualTo(OPEN);
        assertThat(engine.guard("catalog/list").state()).isEqualTo(CLOSED);
        assertThat(traffic().count(Counter.REJECTED_FORCED)).isEqualTo(1);

        releaseAll();
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aForceOpenOutlastsTheCoolDown() {
        breaker(rules -> rules.windowCalls(1));
        fail(1);
        override(OverrideAction.FORCE_OPEN, EXACT);

        time.advance(seconds(60));

        assertThat(guard.state()).isEqualTo(OPEN);
        assertThat(admitted(1)).isZero();
    }

    @Test
    void afterAFullForceOpenABreakerResumesHalfOpen() {
        breaker(rules -> rules);
        override(OverrideAction.FORCE_OPEN, EXACT);

        releaseAll();

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
        assertThat(transitions).extracting(Transition::cause).containsExactly(Cause.FORCE_OPEN_ENDED);
    }

    @Test
    void aPartialForceOpenRejectsItsShareAndLeavesTheBreakerAlone() {
        breaker(rules -> rules.failureRatePercent(1));
        overrides.add(new ActiveOverride("drill", OverrideAction.FORCE_OPEN, EXACT, 30, 1, OptionalLong.empty()));
        apply();

        assertThat(admitted(1000)).isBetween(650, 750);
        assertThat(guard.state()).isEqualTo(CLOSED);
        releaseAll();
        assertThat(transitions).isEmpty();
    }

    @Test
    void aNarrowerAndNewerPartialOrderWaitsForTheFullStopToEnd() {
        override(OverrideAction.FORCE_OPEN, PREFIX);
        overrides.add(new ActiveOverride("drill", OverrideAction.FORCE_OPEN, EXACT, 25, 9, OptionalLong.empty()));
        apply();

        assertThat(admitted(1000)).isZero();
        assertThat(guard.state()).isEqualTo(OPEN);

        overrides.remove(0);
        apply();
        assertThat(admitted(1000)).isBetween(700, 800);
    }

    @Test
    void aForceCloseRejectsNothingButKeepsJudging() {
        breaker(rules -> rules.windowCalls(2));
        override(OverrideAction.FORCE_CLOSE, EXACT);

        fail(5);
        assertThat(guard.state()).isEqualTo(CLOSED);

        releaseAll();
        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void aForceCloseLeavesTheBulkheadInPlace() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build()));
        override(OverrideAction.FORCE_CLOSE, EXACT);

        try (Permit held = guard.acquire()) {
            assertThatThrownBy(() -> succeed(1)).isInstanceOf(BulkheadFullException.class);
        }
    }

    @Test
    void theMoreSpecificWinsByEndpointThenInstanceThenServiceThenTheNewer() {
        List<Scope> weakestFirst = List.of(
                new Scope("*", "checkout", "checkout-1"),
                PREFIX,
                PREFIX,
                new Scope("payments/*", "checkout", null),
                new Scope("payments/*", null, "checkout-1"),
                EXACT);

        for (int i = 0; i < weakestFirst.size(); i++) {
            boolean open = i % 2 == 0;
            // Only the twin is newer than what it must beat.
            long revision = i == 2 ? 1000 : 100 - i;
            overrides.add(
                    0,
                    new ActiveOverride(
                            "o" + i,
                            open ? OverrideAction.FORCE_OPEN : OverrideAction.FORCE_CLOSE,
                            weakestFirst.get(i),
                            100,
                            revision,
                            OptionalLong.empty()));
            apply();
            assertThat(guard.state()).as(weakestFirst.get(i).toString()).isEqualTo(open ? OPEN : CLOSED);
        }
    }

    @Test
    void anOverrideForAnotherServiceOrInstanceDoesNothing() {
        override(OverrideAction.FORCE_OPEN, new Scope("*", "orders", null));
        override(OverrideAction.FORCE_OPEN, new Scope("*", "checkout", "checkout-2"));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void anOverrideEndsOnTimeWithNoTraffic() {
        breaker(rules -> rules);
        forceOpenFor(seconds(60));
        forceOpenFor(seconds(90));

        time.advance(seconds(89));
        assertThat(transitions).isEmpty();
        time.advance(seconds(1));

        assertThat(transitions).extracting(Transition::cause).containsExactly(Cause.FORCE_OPEN_ENDED);
    }

    @Test
    void aCallerNoticesTheEndOfAnOverrideEvenIfTheTimerIsLate() {
        forceOpenFor(seconds(60));

        time.jump(seconds(60));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void noRetriesStopsThemAndStandsBesideAForceOverride() {
        push(policy -> policy.retry(RetryPolicy.builder().build()));
        override(OverrideAction.NO_RETRIES, PREFIX);
        override(OverrideAction.FORCE_CLOSE, EXACT);

        guard.idempotent()
                .call(
                        () -> {
                            throw new IllegalStateException();
                        },
                        failure -> "fallback");

        assertThat(traffic().count(Counter.ATTEMPTS)).isEqualTo(1);
    }

    private void releaseAll() {
        overrides.clear();
        apply();
    }
}
