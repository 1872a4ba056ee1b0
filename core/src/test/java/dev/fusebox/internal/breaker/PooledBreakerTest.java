package dev.fusebox.internal.breaker;

import static dev.fusebox.DecisionScope.FLEET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.breaker.Transition.Cause;
import org.junit.jupiter.api.Test;

/** What a breaker keeps for the fleet to judge. */
class PooledBreakerTest extends BreakerFixture {
    @Test
    void itKeepsAHistoryFromItsStartOnlyIfItsCallsArePooled() {
        Breaker pooled = new Breaker(rules(rules -> rules.scope(FLEET)), time, transitions::add, time.nanos());

        assertThat(pooled.history()).isNotNull();
        assertThat(breaker.history()).isNull();
    }

    @Test
    void everySuccessInATimeWindowReachesTheHistory() {
        edit(rules -> rules.scope(FLEET).windowTime(seconds(10)));

        call(12, false);

        assertThat(breaker.history().changes()).isEqualTo(12);
    }

    @Test
    void aRejectedCallShowsThatTheInstanceCouldMakeATrial() {
        edit(rules -> rules.scope(FLEET));
        call(4, true);
        time.advance(seconds(3));

        assertThat(admit()).isNull();

        assertThat(breaker.history().idle(time.nanos())).isZero();
    }

    @Test
    void closingForgetsTheFailuresThatOpenedIt() {
        edit(rules -> rules.scope(FLEET));
        call(4, true);
        assertThat(breaker.read(time.nanos()).recent()).hasSize(4);

        breaker.close(Cause.RESET, time.nanos());

        assertThat(breaker.read(time.nanos()).recent()).isEmpty();
    }
}
