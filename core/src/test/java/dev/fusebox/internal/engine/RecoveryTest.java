package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RecoveryTest extends EngineFixture {

    @Test
    void afterTheCoolDownOneTrialRunsAndItsSuccessCloses() {
        trip(rules -> rules);
        time.advance(seconds(30).minusNanos(1));
        assertThat(admitted(1)).isZero();
        time.advance(Duration.ofNanos(1));

        Permit trial = guard.acquire();
        assertThat(admitted(3)).isZero();
        trial.complete(Verdict.SUCCESS);

        assertThat(admitted(3)).isEqualTo(3);
        assertThat(transitions)
                .extracting(Transition::cause)
                .containsExactly(Cause.FAILURE_RATE, Cause.COOL_DOWN_ENDED, Cause.TRIALS_PASSED);
    }

    @Test
    void aRecoveredBreakerStartsWithAnEmptyWindow() {
        trip(rules -> rules);
        time.advance(seconds(30));
        succeed(1);

        fail(1);

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void eachFailedTrialReopensForLongerUpToTheMaximum() {
        trip(rules -> rules.openFor(seconds(10)).openForMax(seconds(35)));
        for (int round = 0; round < 3; round++) {
            time.advance(seconds(35));
            fail(1);
        }

        assertThat(coolDowns()).containsExactly(seconds(10), seconds(20), seconds(35), seconds(35));
    }

    @Test
    void jitterSpreadsTheCoolDownBothWays() {
        trip(rules -> rules.openFor(seconds(10)).openForJitterPercent(20));
        for (int round = 0; round < 50; round++) {
            time.advance(seconds(12));
            fail(1);
        }

        assertThat(coolDowns())
                .allSatisfy(coolDown -> assertThat(coolDown).isBetween(seconds(8), seconds(12)))
                .anySatisfy(coolDown -> assertThat(coolDown).isLessThan(seconds(9)))
                .anySatisfy(coolDown -> assertThat(coolDown).isGreaterThan(seconds(11)));
    }

    @Test
    void withNoTrafficItGoesHalfOpenOnTimeAndStaysSo() {
        trip(rules -> rules);

        time.advance(seconds(3600));

        assertThat(transitions)
                .extracting(transition -> transition.period().state())
                .containsExactly(OPEN, HALF_OPEN);
    }

    @Test
    void aCallerNoticesTheEndOfTheCoolDownEvenIfTheTimerIsLate() {
        trip(rules -> rules);

        time.jump(seconds(30));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void severalTrialsAreJudgedByTheSameRate() {
        trip(rules -> rules.probes(3));
        time.advance(seconds(30));
        fail(1);
        succeed(1);
        assertThat(guard.state()).isEqualTo(HALF_OPEN);

        succeed(1);

        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void anIgnoredTrialGivesItsPlaceBack() {
        trip(rules -> rules);
        time.advance(seconds(30));

        guard.acquire().close();

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void aTrialThatHangsReopensAndItsLateResultIsDisregarded() {
        trip(rules -> rules.probeTimeout(seconds(5)));
        time.advance(seconds(30));
        Permit hung = guard.acquire();

        time.advance(seconds(5));
        assertThat(guard.state()).isEqualTo(OPEN);
        time.advance(seconds(30));
        hung.complete(Verdict.SUCCESS);

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void aCallFromTheClosedPeriodChangesNothingWhenHalfOpen() {
        breaker(rules -> rules.windowCalls(2));
        Permit old = guard.acquire();
        fail(2);
        time.advance(seconds(30));

        old.complete(Verdict.FAILURE);

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void whenFiftyThreadsArriveAtOnceExactlyTheTrialsRun() throws Exception {
        trip(rules -> rules.probes(2));
        time.jump(seconds(30));
        CyclicBarrier start = new CyclicBarrier(50);
        Callable<Boolean> caller = () -> {
            start.await();
            try {
                return guard.acquire() != null;
            } catch (CircuitOpenException e) {
                return false;
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(50);

        int trials = 0;
        for (Future<Boolean> ran : threads.invokeAll(Collections.nCopies(50, caller))) {
            trials += ran.get() ? 1 : 0;
        }
        threads.shutdown();

        assertThat(trials).isEqualTo(2);
        assertThat(transitions).extracting(Transition::cause).containsOnlyOnce(Cause.COOL_DOWN_ENDED);
    }

    @Test
    void afterClosingTheAdmittedShareRampsUp() {
        trip(rules -> rules.rampUp(seconds(100)));
        time.advance(seconds(30));
        succeed(1);

        time.advance(seconds(25));
        assertThat(admitted(1000)).isBetween(200, 300);
        time.advance(seconds(75));
        assertThat(admitted(1000)).isEqualTo(1000);
    }

    private void trip(UnaryOperator<BreakerPolicy.Builder> more) {
        breaker(rules -> more.apply(rules.windowCalls(2)));
        fail(2);
    }

    private List<Duration> coolDowns() {
        return transitions.stream()
                .map(Transition::period)
                .filter(period -> period.state() == OPEN)
                .map(period -> Duration.ofNanos(period.coolDown()))
                .toList();
    }
}
