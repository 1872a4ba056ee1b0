package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Call;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.OverrideAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** One set of scenarios, with the same expectations, through every way into the engine. */
@ParameterizedClass
@EnumSource(EntryPoint.class)
class ScenarioTest extends EngineFixture {
    private static final Call<String, IOException> GOOD = () -> "ok";
    private static final Call<String, IOException> BAD = EngineFixture::broken;

    @Parameter
    EntryPoint entry;

    @AfterEach
    void everyCallHasEndedInOneWayAndHoldsNothing() {
        Statistics counted = guard.statistics();
        assertThat(counted.running()).isZero();
        assertThat(counted.queued()).isZero();
        assertThat(counted.successes() + counted.failures() + counted.ignored())
                .isEqualTo(counted.attempts() - counted.retries());
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void failuresOpenItAndTrialsCloseIt() {
        breaker(rules -> rules.windowCalls(4).probes(2).openFor(seconds(30)));

        assertThat(outcomes(GOOD, BAD, GOOD, BAD, GOOD))
                .containsExactly("ok", IOException.class, "ok", IOException.class, CircuitOpenException.class);
        time.advance(seconds(30));
        assertThat(outcomes(GOOD)).containsExactly("ok");
        assertThat(guard.state()).isEqualTo(HALF_OPEN);
        assertThat(outcomes(GOOD)).containsExactly("ok");
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aFailedTrialDoublesTheCoolDown() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(10)).openForMax(seconds(60)));
        outcomes(BAD);
        time.advance(seconds(10));
        outcomes(BAD);

        time.advance(seconds(19));
        assertThat(outcomes(GOOD)).containsExactly(CircuitOpenException.class);
        time.advance(seconds(1));
        assertThat(outcomes(GOOD)).containsExactly("ok");
    }

    @Test
    void slowCallsOpenItAndAreTimed() {
        breaker(rules -> rules.windowCalls(2).slowAfter(seconds(1)));

        assertThat(outcomes(taking(2), taking(3), GOOD)).containsExactly("ok", "ok", CircuitOpenException.class);
        assertThat(guard.statistics().slowAttempts()).isEqualTo(2);
        assertThat(guard.statistics().successLatency().total()).isEqualTo(seconds(5));
    }

    @Test
    void aTimeoutIsOneFailureFromItsDeadlineOn() {
        push(policy -> policy.timeout(
                        TimeoutPolicy.builder().perAttempt(seconds(1)).build())
                .breaker(BreakerPolicy.builder().windowCalls(1).build()));
        List<CircuitState> whileItHangs = new ArrayList<>();

        outcomes(() -> {
            time.advance(seconds(1));
            whileItHangs.add(guard.state());
            return broken();
        });

        assertThat(whileItHangs).containsExactly(OPEN);
        assertThat(guard.statistics().timeouts()).isEqualTo(1);
        assertThat(guard.statistics().failures()).isEqualTo(1);
    }

    @Test
    void aCrashedTrialGivesItsPlaceBack() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));
        outcomes(BAD);
        time.advance(seconds(1));
        Call<String, IOException> crashing = () -> {
            throw new StackOverflowError();
        };

        assertThat(outcomes(crashing, GOOD)).containsExactly(StackOverflowError.class, "ok");
        assertThat(guard.state()).isEqualTo(CLOSED);
        assertThat(guard.statistics().ignored()).isEqualTo(1);
    }

    @Test
    void aCallInsideATrialOfItsOwnEndpointSharesThatTrial() {
        assumeTrue(entry != EntryPoint.BY_HAND, "A permit has no inside");
        breaker(rules -> rules.windowCalls(2).openFor(seconds(1)));
        outcomes(BAD, BAD);

        time.advance(seconds(1));
        assertThat(outcomes(() -> entry.call(guard, time, BAD))).containsExactly(IOException.class);
        assertThat(guard.state()).isEqualTo(OPEN);

        time.advance(seconds(1));
        assertThat(outcomes(() -> entry.call(guard, time, GOOD))).containsExactly("ok");
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void aCallBeyondTheBulkheadIsRejectedAndCountsAgainstTheBreakerOnlyIfAsked() {
        for (boolean counted : List.of(false, true)) {
            push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                    .breaker(BreakerPolicy.builder()
                            .windowCalls(1)
                            .countBulkheadRejections(counted)
                            .build()));

            assertThat(outcomes(() -> outcomes(GOOD).get(0))).containsExactly(BulkheadFullException.class);
            assertThat(guard.state()).isEqualTo(counted ? OPEN : CLOSED);
        }
        assertThat(guard.statistics().rejections(Statistics.Rejection.BULKHEAD)).isEqualTo(2);
    }

    @Test
    void aCallThatOutlivesItsPeriodChangesNothing() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));

        outcomes(() -> {
            outcomes(BAD);
            time.advance(seconds(1));
            return broken();
        });

        assertThat(guard.state()).isEqualTo(HALF_OPEN);
    }

    @Test
    void anEditOfEverySectionDuringACallKeepsItsPlaceAndItsOutcome() {
        push(policy -> policy.bulkhead(BulkheadPolicy.builder(5).build())
                .breaker(BreakerPolicy.builder().windowCalls(10).build()));
        outcomes(BAD);
        List<Object> meanwhile = new ArrayList<>();

        outcomes(() -> {
            push(policy -> policy.bulkhead(BulkheadPolicy.builder(1).build())
                    .timeout(TimeoutPolicy.builder().total(seconds(9)).build())
                    .retry(RetryPolicy.builder().build())
                    .breaker(BreakerPolicy.builder().windowCalls(2).build()));
            meanwhile.addAll(outcomes(GOOD));
            return broken();
        });

        assertThat(meanwhile).containsExactly(BulkheadFullException.class);
        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void observingOnlyItOpensAndRejectsNothing() {
        breaker(rules -> rules.windowCalls(1).observeOnly(true));

        assertThat(outcomes(BAD, GOOD)).containsExactly(IOException.class, "ok");
        assertThat(guard.state()).isEqualTo(OPEN);
    }

    @Test
    void theOverridesDecideWhateverTheBreakerSays() {
        breaker(rules -> rules.windowCalls(1));
        override(OverrideAction.FORCE_OPEN);
        assertThat(outcomes(GOOD)).containsExactly(CircuitOpenException.class);

        override(OverrideAction.FORCE_CLOSE);
        assertThat(outcomes(BAD, BAD, GOOD)).containsExactly(IOException.class, IOException.class, "ok");
        assertThat(guard.statistics().rejections(Statistics.Rejection.FORCED)).isEqualTo(1);
    }

    @Test
    void aRetryRescuesACallUnlessItIsMadeByHand() throws Exception {
        push(policy -> policy.retry(RetryPolicy.builder().build()));
        AtomicInteger attempts = new AtomicInteger();

        Object outcome = outcome(guard.idempotent(), () -> attempts.incrementAndGet() < 3 ? broken() : "ok");

        assertThat(outcome).isEqualTo(entry == EntryPoint.BY_HAND ? IOException.class : "ok");
        assertThat(guard.statistics().attempts()).isEqualTo(entry == EntryPoint.BY_HAND ? 1 : 3);
    }

    /** The result of each call, or the class of what it threw. */
    private List<Object> outcomes(Call<?, ?>... calls) {
        return Stream.of(calls).map(call -> outcome(guard, call)).toList();
    }

    private Object outcome(Guard view, Call<?, ?> call) {
        try {
            return entry.call(view, time, call);
        } catch (Exception | StackOverflowError e) {
            return e.getClass();
        }
    }

    private Call<String, IOException> taking(int seconds) {
        return () -> {
            time.advance(seconds(seconds));
            return "ok";
        };
    }
}
