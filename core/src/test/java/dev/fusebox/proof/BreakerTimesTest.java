package dev.fusebox.proof;

import static dev.fusebox.proof.BareBreaker.rules;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Period;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The times that a breaker reports, and the timers that it leaves. One failure opens it for 30 s. */
class BreakerTimesTest {
    private final BareBreaker circuit =
            new BareBreaker(rules(BreakerPolicy.builder().windowCalls(1).probes(2)));

    @Test
    void aCoolDownThatIsNoticedLateEndsWhenItWasDueAndTheTroubleDatesFromTheTrip() {
        circuit.time.advance(ofSeconds(5));
        long tripped = circuit.time.nanos();
        circuit.fail();
        circuit.time.jump(ofSeconds(45));

        Period halfOpen = circuit.breaker.period(circuit.time.nanos());

        assertThat(halfOpen.since()).isEqualTo(tripped + ofSeconds(30).toNanos());
        assertThat(halfOpen.troubleSince()).isEqualTo(tripped);
    }

    @ParameterizedTest
    @CsvSource({"0, 15", "0.5, 30", "0.75, 37.5"})
    void jitterSpreadsTheCoolDownEvenlyAroundOpenFor(double roll, double seconds) {
        RealCircuit jittered = new RealCircuit();
        jittered.roll(roll);
        jittered.edit(
                BreakerPolicy.builder().windowCalls(1).openForJitterPercent(50).build());
        jittered.call(new IllegalStateException());

        jittered.advance(Duration.ofMillis((long) (seconds * 1000) - 1));
        assertThat(jittered.state()).isEqualTo(CircuitState.OPEN);
        jittered.advance(Duration.ofMillis(1));
        assertThat(jittered.state()).isEqualTo(CircuitState.HALF_OPEN);
    }

    @Test
    void aRampAdmitsNothingAtItsStartAndTheLuckiestCallAMomentLater() {
        RealCircuit ramped = new RealCircuit();
        ramped.roll(0);
        ramped.edit(BreakerPolicy.builder().windowCalls(1).rampUp(ofSeconds(10)).build());
        ramped.call(new IllegalStateException());
        ramped.advance(ofSeconds(30));
        ramped.call(null);

        assertThat(ramped.acquire()).isFalse();
        ramped.advance(Duration.ofMillis(1));
        assertThat(ramped.acquire()).isTrue();
    }

    @Test
    void atRestAnOpenBreakerHasNoTimerAndStillCoolsDown() {
        circuit.fail();

        circuit.breaker.rest();

        assertThat(circuit.time.pendingTimers()).isZero();
        circuit.time.advance(ofSeconds(30));
        assertThat(circuit.state()).isEqualTo(CircuitState.HALF_OPEN);
    }

    @Test
    void aResetOfAnOpenBreakerDropsItsTimer() {
        circuit.fail();

        circuit.close(Cause.RESET);

        assertThat(circuit.time.pendingTimers()).isZero();
    }

    @Test
    void aTrialHasATimerUntilItEndsOrAResetDiscardsIt() {
        circuit.fail();
        circuit.time.advance(ofSeconds(30));
        Ticket first = circuit.admit();
        circuit.admit();
        assertThat(first.isTrial()).isTrue();
        assertThat(circuit.time.pendingTimers()).isEqualTo(2);

        circuit.succeed(first);
        assertThat(circuit.time.pendingTimers()).isOne();

        circuit.close(Cause.RESET);
        assertThat(circuit.time.pendingTimers()).isZero();
    }

    @Test
    void aFailureThatArrivesAfterTheRemovalStartsNoCoolDown() {
        circuit.close(Cause.BREAKER_REMOVED);

        circuit.fail();

        assertThat(circuit.causes()).isEmpty();
        assertThat(circuit.time.pendingTimers()).isZero();
    }
}
