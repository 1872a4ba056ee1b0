package dev.fusebox.internal.breaker;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.DecisionScope.FLEET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One breaker under the fleet's verdict. Each hold here lapses after 30 seconds. */
class FleetHoldTest extends BreakerFixture {
    private static final long TRIP = 7;

    @BeforeEach
    void pool() {
        edit(rules -> rules.scope(FLEET));
    }

    @Test
    void itStaysOpenPastItsCoolDownUntilTheHoldLapses() {
        hold(0, 5, 0);

        time.advance(seconds(29));
        assertThat(admit()).isNull();
        assertThat(causes()).containsExactly(Cause.FLEET);

        time.advance(seconds(1));
        assertThat(causes()).containsExactly(Cause.FLEET, Cause.COOL_DOWN_ENDED);
    }

    @Test
    void oneThatIsOpenAlreadyTakesTheFleetsCoolDown() {
        call(4, true);
        time.advance(seconds(3));

        hold(0, 40, 0);

        assertThat(breaker.period(time.nanos()).coolDown())
                .isEqualTo(seconds(43).toNanos());
        assertThat(causes()).containsExactly(Cause.FAILURE_RATE);
    }

    @Test
    void itMakesOnlyTheTrialsThatItIsGivenAndDoesNotJudgeThem() {
        hold(0, 0, 3);

        call(2, false);
        admit().record(true, true, time.nanos());

        assertThat(admit()).isNull();
        assertThat(state()).isEqualTo(HALF_OPEN);
        assertThat(reading().trials()).isEqualTo(new TrialCounts(3, 3, 1, 1));
    }

    @Test
    void theSameRoundKeepsItsTrialsAndTheNextDropsThem() {
        hold(0, 0, 1);
        hold(0, 0, 1);
        assertThat(causes()).hasSize(2);
        admit();

        hold(0, 0, 0);
        assertThat(reading().trials()).isEqualTo(new TrialCounts(1, 0, 0, 0));

        hold(1, 0, 1);
        assertThat(reading().trials()).isEqualTo(TrialCounts.NONE);
    }

    @Test
    void itOpensAgainWhenATrialThatItHasNotUsedGoesToAnother() {
        hold(0, 0, 1);

        hold(0, 0, 0);

        assertThat(state()).isEqualTo(OPEN);
    }

    @Test
    void onceTheHoldLapsesTheNextCallJudgesTheTrials() {
        hold(0, 0, 2);
        call(2, false);
        time.advance(seconds(30));

        assertThat(admit().isTrial()).isFalse();
        assertThat(state()).isEqualTo(CLOSED);
    }

    @Test
    void itClosesOnlyForItsOwnTrip() {
        hold(0, 5, 0);

        breaker.closeWithFleet(TRIP + 1, time.nanos());
        assertThat(state()).isEqualTo(OPEN);

        breaker.closeWithFleet(TRIP, time.nanos());
        assertThat(state()).isEqualTo(CLOSED);
    }

    @Test
    void aVerdictFromBeforeAResetIsIgnored() {
        BreakerReading seen = reading();
        breaker.close(Cause.RESET, time.nanos());

        breaker.hold(verdict(0, 5, 0), breaker.underJudgment(), seen, time.nanos());

        assertThat(state()).isEqualTo(CLOSED);
        assertThat(reading().resets()).isOne();
    }

    @Test
    void leavingTheFleetEndsTheHold() {
        hold(0, 20, 0);

        edit(same -> same);
        time.advance(seconds(10));

        assertThat(breaker.history()).isNull();
        assertThat(state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void anEditKeepsItsOutcomesUnlessTheKindOfWindowChanges() {
        call(1, true);
        edit(rules -> rules.scope(FLEET).windowCalls(50));
        assertThat(reading().recent()).hasSize(1);

        edit(rules -> rules.scope(FLEET).windowTime(seconds(10)));
        assertThat(reading().recent()).isEmpty();

        call(1, true);
        edit(rules -> rules.scope(FLEET).windowTime(seconds(20)));
        assertThat(reading().recent()).hasSize(1);
    }

    @Test
    void theFleetIsToldAtOnceOfEachTransitionAndTrial() {
        AtomicInteger told = new AtomicInteger();
        breaker.history().onTrouble(told::incrementAndGet);

        hold(0, 5, 0);
        assertThat(told.getAndSet(0)).isOne();

        hold(0, 0, 1);
        told.set(0);
        Ticket trial = admit();
        assertThat(told.getAndSet(0)).isOne();

        trial.record(false, false, time.nanos());
        assertThat(told.get()).isOne();
    }

    @Test
    void aReadingLeavesItFreeForOtherThreads() throws Exception {
        reading();

        assertThat(CompletableFuture.supplyAsync(this::counts).get(30, TimeUnit.SECONDS))
                .containsExactly(0L, 0L, 0L);
    }

    private BreakerReading reading() {
        return breaker.read(time.nanos());
    }

    private void hold(int round, int coolDownSeconds, int trials) {
        breaker.hold(verdict(round, coolDownSeconds, trials), breaker.underJudgment(), reading(), time.nanos());
    }

    private FleetHold verdict(int round, int coolDownSeconds, int trials) {
        long now = time.nanos();
        return new FleetHold(
                TRIP,
                round,
                now + seconds(30).toNanos(),
                now + seconds(coolDownSeconds).toNanos(),
                trials);
    }
}
