package dev.fusebox.proof;

import static dev.fusebox.proof.BareBreaker.rules;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.proof.BareBreaker.Judged;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which outcomes enter a window, and when they leave. Its contents show in the evidence of the trip. */
class WindowAgeTest {

    @ParameterizedTest
    @CsvSource({"2, 0, 7", "2, 1, 5", "5, 0, 8", "5, 2, 8", "5, 3, 7", "5, 4, 5"})
    void aResizedTimeWindowKeepsEachOutcomeInItsSecond(int newSeconds, int secondsLater, long calls) {
        BareBreaker circuit = new BareBreaker(timeWindow(3));
        circuit.play("S");
        circuit.time.advance(ofSeconds(1));
        circuit.play("SS");
        circuit.time.advance(ofSeconds(1));
        circuit.play("SSSS");

        circuit.edit(timeWindow(newSeconds));
        circuit.time.advance(ofSeconds(secondsLater));
        circuit.fail();

        assertThat(circuit.verdicts()).containsExactly(new Judged(calls, 1));
    }

    @Test
    void aLargerCountWindowStartsWithExactlyTheOutcomesOfTheOld() {
        BareBreaker circuit = new BareBreaker(countWindow());
        circuit.play("SSSS");

        circuit.edit(
                rules(BreakerPolicy.builder().windowCalls(10).minimumCalls(1).failureRatePercent(1)));
        circuit.fail();

        assertThat(circuit.verdicts()).containsExactly(new Judged(4, 1));
    }

    @Test
    void aSlowSuccessEntersAWindowThatIsFullOfFastOnes() {
        BareBreaker circuit = new BareBreaker(rules(
                BreakerPolicy.builder().windowCalls(2).slowAfter(ofSeconds(1)).slowRatePercent(50)));
        circuit.play("SS");

        circuit.admit().record(false, true, circuit.time.nanos());

        assertThat(circuit.causes()).containsExactly(Cause.SLOW_RATE);
    }

    @Test
    void aTrialCountsThoughTheWindowIsStillFullOfSuccesses() {
        BareBreaker circuit = new BareBreaker(countWindow());
        circuit.play("SSS");
        circuit.breaker.resumeAfterForceOpen(circuit.time.nanos());

        circuit.succeed();

        assertThat(circuit.causes()).containsExactly(Cause.FORCE_OPEN_ENDED, Cause.TRIALS_PASSED);
    }

    @Test
    void steadySuccessesKeepAFullCountWindowFromGoingIdle() {
        BareBreaker circuit = new BareBreaker(countWindow());
        for (int call = 0; call < 10; call++) {
            circuit.succeed();
            circuit.time.advance(ofMillis(400));
        }

        circuit.fail();

        assertThat(circuit.verdicts()).containsExactly(new Judged(3, 1));
    }

    @Test
    void anOutcomeWithAnOldClockReadingDoesNotMakeTheWindowIdleSooner() {
        BareBreaker circuit = new BareBreaker(countWindow());
        long early = circuit.time.nanos();
        circuit.time.advance(ofMillis(800));
        circuit.succeed();
        circuit.admit().record(false, false, early);
        circuit.time.advance(ofMillis(800));

        circuit.fail();

        assertThat(circuit.verdicts()).containsExactly(new Judged(3, 1));
    }

    private static BreakerRules timeWindow(int seconds) {
        return rules(BreakerPolicy.builder()
                .windowTime(ofSeconds(seconds))
                .minimumCalls(1)
                .failureRatePercent(1));
    }

    private static BreakerRules countWindow() {
        return rules(
                BreakerPolicy.builder().windowCalls(3).windowIdle(ofSeconds(1)).failureRatePercent(1));
    }
}
