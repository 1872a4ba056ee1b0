package dev.fusebox.testing;

import static dev.fusebox.testing.AdapterScenarios.Behaviour.BLAME_CALLER;
import static dev.fusebox.testing.AdapterScenarios.Behaviour.FAIL_FOR_NOW;
import static dev.fusebox.testing.AdapterScenarios.Behaviour.HANG;
import static dev.fusebox.testing.AdapterScenarios.Behaviour.SUCCEED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.Statistics;
import dev.fusebox.spi.PolicySource;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an adapter must do whatever its protocol, against a real server and in real time. A pool has two connections. */
@Timeout(60)
public abstract class AdapterScenarios {
    /** What the server does with one call. */
    public enum Behaviour {
        SUCCEED,
        BLAME_CALLER,
        FAIL_FOR_NOW,
        HANG
    }

    protected static final String PATIENT = "30s";

    protected PolicySource.Controls controls;
    protected Fusebox fusebox = newAgent();

    /** The server treats each call in the next of these ways, and then keeps to the last. Its count of calls starts again. */
    protected abstract void script(Behaviour... behaviours);

    /** Makes a call that is safe to repeat, and returns the server's answer. It throws if there was none. */
    protected abstract Behaviour callToRead() throws Exception;

    protected abstract Behaviour callToWrite(boolean markedAsSafe) throws Exception;

    protected abstract int callsReceived();

    protected abstract void refuseConnections();

    protected abstract String endpointOfReads();

    protected abstract String endpointOfWrites();

    /** How many of the attempts were made to reach the server. */
    protected long attemptsIn(Statistics statistics) {
        return statistics.attempts();
    }

    protected Class<?> typeThatCallersCatch(Throwable thrown) {
        return thrown.getClass();
    }

    @BeforeEach
    void usualPolicy() {
        policy(PATIENT, Map.of());
    }

    @AfterEach
    void closeAgent() {
        fusebox.close();
    }

    @Test
    void anAnswerIsASuccessUnderABoundedName() throws Exception {
        script(SUCCEED);

        assertThat(callToRead()).isEqualTo(SUCCEED);
        eventually()
                .untilAsserted(() -> assertThat(fusebox.statistics())
                        .extracting(Statistics::endpoint, Statistics::successes)
                        .containsExactly(tuple(endpointOfReads(), 1L)));
    }

    @Test
    void aCallersMistakeIsNeitherAFailureNorRetried() throws Exception {
        script(BLAME_CALLER, SUCCEED);

        assertThat(callToRead()).isEqualTo(BLAME_CALLER);
        assertCountedAt(endpointOfReads(), 1, 0, 1);
    }

    @Test
    void aPassingFailureIsRetried() throws Exception {
        script(FAIL_FOR_NOW, SUCCEED);

        assertThat(callToRead()).isEqualTo(SUCCEED);
        assertCountedAt(endpointOfReads(), 1, 0, 2);
    }

    @Test
    void aGuardAroundTheClientDoesNotMultiplyItsAttempts() {
        script(FAIL_FOR_NOW);

        assertThatThrownBy(() -> fusebox.guard("outer").idempotent().call(() -> {
                    throw new IOException(callToRead().name());
                }))
                .hasMessage(FAIL_FOR_NOW.name());
        assertThat(callsReceived()).isEqualTo(3);
    }

    @Test
    void failedAttemptsFreeTheirConnectionsAndTheCallerGetsTheLast() throws Exception {
        script(FAIL_FOR_NOW);

        for (int call = 0; call < 4; call++) {
            assertThat(callToRead()).isEqualTo(FAIL_FOR_NOW);
        }
        assertCountedAt(endpointOfReads(), 0, 4, 12);
    }

    @Test
    void aWriteIsRetriedOnlyIfItIsMarkedAsSafe() throws Exception {
        script(FAIL_FOR_NOW, SUCCEED);
        assertThat(callToWrite(false)).isEqualTo(FAIL_FOR_NOW);
        assertCountedAt(endpointOfWrites(), 0, 1, 1);

        script(FAIL_FOR_NOW, SUCCEED);
        assertThat(callToWrite(true)).isEqualTo(SUCCEED);
        assertThat(callsReceived()).isEqualTo(2);
    }

    @Test
    void aHangTimesOutAndLeavesNothingBehind() throws Exception {
        assertTimesOutAndLeavesNothingBehind(() -> script(HANG));
    }

    @Test
    void aHangIsRetried() throws Exception {
        script(SUCCEED);
        callToRead();
        policy("1s", Map.of("maxAttempts", 10));
        script(HANG, SUCCEED);

        assertThat(callToRead()).isEqualTo(SUCCEED);
        assertThat(statisticsOfReads().timeouts()).isPositive();
    }

    @Test
    void aRefusedConnectionIsAFailure() {
        refuseConnections();

        assertThatThrownBy(this::callToRead).isNotInstanceOf(CallRejectedException.class);
        assertThat(statisticsOfReads())
                .extracting(Statistics::failures, Statistics::attempts)
                .containsExactly(1L, 3L);
    }

    @Test
    void anOpenCircuitSendsNothing() {
        script(SUCCEED);
        controls.forceOpen(endpointOfReads());

        assertThat(causesOfAFailedRead()).hasAtLeastOneElementOfType(CircuitOpenException.class);
        assertThat(callsReceived()).isZero();
    }

    @Test
    void aDrillFailsTheCallAsABrokenConnectionWouldAndSendsNothing() {
        script(SUCCEED);
        Registration drill = controls.injectFailure("*", 100);
        List<Throwable> injected = causesOfAFailedRead().toList();

        assertThat(injected).hasAtLeastOneElementOfType(InjectedFailureException.class);
        assertThat(statisticsOfReads().failures()).isOne();
        assertThat(callsReceived()).isZero();
        drill.close();
        refuseConnections();
        assertThat(causesOfAFailedRead().toList().get(0)).isInstanceOf(typeThatCallersCatch(injected.get(0)));
    }

    @Test
    void aDrillsDelayTimesOutAndSendsNothing() {
        script(SUCCEED);
        policy("100ms", Map.of("maxAttempts", 1));
        controls.injectDelay("*", Duration.ofMinutes(5), 100);

        assertThat(causesOfAFailedRead()).hasAtLeastOneElementOfType(CallTimeoutException.class);
        eventually().until(() -> statisticsOfReads().running() == 0);
        assertThat(callsReceived()).isZero();
    }

    /** Patient enough for a busy machine, and quick on an idle one. */
    protected static ConditionFactory eventually() {
        return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }

    protected void policy(String timeout, Map<String, Object> more) {
        Map<String, Object> retry = new HashMap<>(Map.of("baseDelay", "1ms"));
        retry.putAll(more);
        controls.setPolicies(List.of(Policy.fromMap(
                Map.of("name", "all", "endpoint", "*", "timeout", Map.of("perAttempt", timeout), "retry", retry))));
    }

    void renewAgent() {
        closeAgent();
        fusebox = newAgent();
        usualPolicy();
    }

    void assertTimesOutAndLeavesNothingBehind(Runnable fault) throws Exception {
        script(SUCCEED);
        callToRead();
        policy("300ms", Map.of("maxAttempts", 1));
        fault.run();

        for (int call = 0; call < 3; call++) {
            assertThat(causesOfAFailedRead()).hasAtLeastOneElementOfType(CallTimeoutException.class);
        }

        eventually()
                .untilAsserted(() -> assertThat(statisticsOfReads())
                        .extracting(Statistics::timeouts, Statistics::running)
                        .containsExactly(3L, 0));
        policy(PATIENT, Map.of("maxAttempts", 1));
        script(SUCCEED);
        assertThat(callToRead()).isEqualTo(SUCCEED);
    }

    void assertCountedAt(String endpoint, long successes, long failures, int calls) {
        eventually()
                .untilAsserted(() -> assertThat(fusebox.guard(endpoint).statistics())
                        .extracting(Statistics::successes, Statistics::failures, this::attemptsIn)
                        .containsExactly(successes, failures, (long) calls));
        assertThat(callsReceived()).isEqualTo(calls);
    }

    private Stream<Throwable> causesOfAFailedRead() {
        return Stream.iterate(catchThrowable(this::callToRead), Objects::nonNull, Throwable::getCause);
    }

    private Statistics statisticsOfReads() {
        return fusebox.guard(endpointOfReads()).statistics();
    }

    private Fusebox newAgent() {
        return Fusebox.builder("test").policySource(given -> controls = given).build();
    }
}
