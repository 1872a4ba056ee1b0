package dev.fusebox.internal.breaker;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.internal.breaker.Transition.Cause.BY_SERVICE;
import static dev.fusebox.internal.breaker.Transition.Cause.COOL_DOWN_ENDED;
import static dev.fusebox.internal.breaker.Transition.Cause.FAILURE_RATE;
import static dev.fusebox.internal.breaker.Transition.Cause.RESET;
import static dev.fusebox.internal.breaker.Transition.Cause.SLOW_RATE;
import static dev.fusebox.internal.breaker.Transition.Cause.TRIALS_FAILED;
import static dev.fusebox.internal.breaker.Transition.Cause.TRIALS_PASSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.CircuitState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What another library's decorators need: outcomes with no ticket, and states that are decided elsewhere. */
class DecoratorsBreakerTest extends BreakerFixture {
    @Test
    void outcomesWithNoTicketOpenIt() {
        unpaired(2, false);
        unpaired(1, true);
        assertThat(breaker.admitsAll()).isTrue();

        unpaired(1, true);

        assertThat(causes()).containsExactly(FAILURE_RATE);
        assertThat(breaker.admitsAll()).isFalse();
    }

    @Test
    void anOutcomeWithNoTicketEndsATrialThatIsOut() {
        set(HALF_OPEN);
        admit();
        admit();

        unpaired(2, false);

        assertThat(causes()).containsExactly(BY_SERVICE, TRIALS_PASSED);
    }

    @Test
    void aTrialThatIsGivenBackFreesItsPlace() {
        set(HALF_OPEN);
        admit();
        admit();
        assertThat(admit()).isNull();

        breaker.releaseUnpaired();

        assertThat(admit()).isNotNull();
        assertThat(admit()).isNull();
    }

    @Test
    void aFailureThatComesAfterItsTrialWasGivenBackStillCounts() {
        set(HALF_OPEN);
        admit();
        breaker.releaseUnpaired();

        unpaired(1, true);

        assertThat(counts()).containsExactly(1L, 1L, 0L);
    }

    @Test
    void aLateOutcomeIsDroppedWhileItIsOpen() {
        set(OPEN);

        unpaired(4, false);
        observe(4, true, false);

        assertThat(state()).isEqualTo(OPEN);
        assertThat(counts()).containsExactly(0L, 0L, 0L);
    }

    @Test
    void whatItOnlyObservesIsCountedButNotJudged() {
        edit(rules -> rules.windowCalls(4));
        observe(4, false, false);
        observe(1, false, true);
        assertThat(counts()).containsExactly(4L, 0L, 1L);

        observe(4, false, false);
        observe(3, true, false);

        assertThat(counts()).containsExactly(4L, 3L, 0L);
        assertThat(state()).isEqualTo(CLOSED);
    }

    @Test
    void aSuccessThatItObservesWhileHalfOpenIsATrialThoughTheWindowIsSpotless() {
        edit(rules -> rules.windowCalls(4));
        observe(4, false, false);
        set(HALF_OPEN);

        observe(1, false, false);

        assertThat(counts()).containsExactly(1L, 0L, 0L);
    }

    @ParameterizedTest
    @CsvSource({"true, false, FAILURE_RATE", "false, true, SLOW_RATE", "false, false, BY_SERVICE"})
    void anOpeningThatItFollowsHasTheCauseThatTheOutcomesShow(boolean failed, boolean slow, Transition.Cause cause) {
        observe(4, failed, slow);

        follow(OPEN);

        assertThat(state()).isEqualTo(OPEN);
        assertThat(causes()).containsExactly(cause);
    }

    @Test
    void itFollowsARoundThatFailsAndOneThatPasses() {
        observe(4, false, true);
        follow(OPEN);
        follow(HALF_OPEN);
        observe(2, true, false);
        follow(OPEN);
        follow(HALF_OPEN);
        observe(2, false, true);
        follow(OPEN);
        follow(HALF_OPEN);
        observe(2, false, false);
        follow(CLOSED);

        assertThat(causes())
                .containsExactly(
                        SLOW_RATE,
                        COOL_DOWN_ENDED,
                        TRIALS_FAILED,
                        COOL_DOWN_ENDED,
                        TRIALS_FAILED,
                        COOL_DOWN_ENDED,
                        TRIALS_PASSED);
    }

    @ParameterizedTest
    @CsvSource({"true, CLOSED", "false, OPEN"})
    void aVerdictAgainstTheTrialsIsTheServicesOwn(boolean failed, CircuitState verdict) {
        follow(HALF_OPEN);
        observe(2, failed, false);

        follow(verdict);

        assertThat(state()).isEqualTo(verdict);
        assertThat(causes()).containsExactly(BY_SERVICE, BY_SERVICE);
    }

    @Test
    void noEditShortensACoolDownThatTheServiceHasSet() {
        breaker.set(OPEN, seconds(60), time.nanos());
        edit(rules -> rules.openFor(seconds(1)));

        time.advance(seconds(59));
        assertThat(causes()).containsExactly(BY_SERVICE);

        time.advance(seconds(1));
        assertThat(causes()).containsExactly(BY_SERVICE, COOL_DOWN_ENDED);
    }

    @Test
    void withNoTimeGivenItHasTheUsualCoolDownWhichAnEditShortens() {
        set(OPEN);
        assertThat(breaker.period(time.nanos()).coolDown())
                .isEqualTo(seconds(10).toNanos());

        edit(rules -> rules.openFor(seconds(1)));
        time.advance(seconds(1));

        assertThat(state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void itCountsAnOperatorsOrdersButNotTheServicesOwn() {
        set(OPEN);
        set(CLOSED);
        assertThat(breaker.orders()).isZero();

        breaker.resumeAfterForceOpen(time.nanos());
        breaker.close(RESET, time.nanos());

        assertThat(breaker.orders()).isEqualTo(2);
    }

    private void set(CircuitState state) {
        breaker.set(state, null, time.nanos());
    }

    private void follow(CircuitState state) {
        breaker.follow(state, time.nanos());
    }

    private void unpaired(int times, boolean failed) {
        for (int i = 0; i < times; i++) {
            breaker.recordUnpaired(failed, false, time.nanos());
        }
    }

    private void observe(int times, boolean failed, boolean slow) {
        for (int i = 0; i < times; i++) {
            breaker.observe(failed, slow, time.nanos());
        }
    }
}
