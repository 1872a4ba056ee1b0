package dev.fusebox.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.Statistics;
import dev.fusebox.spi.PolicySource;
import dev.fusebox.testing.ScriptedServer.Answer;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every HTTP adapter must do, against a real server and in real time. Where a client has a pool, it has two connections. */
@Timeout(60)
public abstract class HttpScenarios {
    /** What the caller got, whether as a response or as its client's exception for that status. */
    public record Reply(int status, String body) {
        public static Reply of(int status) {
            return new Reply(status, ScriptedServer.bodyOf(status));
        }
    }

    protected static final String PATIENT = "30s";

    protected ScriptedServer server = new ScriptedServer();
    protected PolicySource.Controls controls;
    protected Fusebox fusebox = newAgent();

    /** Sends to /items/42. A POST or a PUT has the body "order", and the key, if there is one, as its Idempotency-Key. */
    protected abstract Reply send(String method, String idempotencyKey) throws Exception;

    /** What its endpoints' names end in. */
    protected String template() {
        return "";
    }

    /** What its endpoints' names start with. */
    protected String host() {
        return server.authority();
    }

    /** For a subclass of which one instance runs all the scenarios. */
    protected void renew() {
        stop();
        server = new ScriptedServer();
        fusebox = newAgent();
        usualPolicy();
    }

    private Fusebox newAgent() {
        return Fusebox.builder("test").policySource(given -> controls = given).build();
    }

    @BeforeEach
    void usualPolicy() {
        policy(PATIENT, Map.of());
    }

    @AfterEach
    void stop() {
        server.close();
        fusebox.close();
    }

    @Test
    void a200IsASuccessUnderABoundedName() throws Exception {
        server.answers(200);

        assertThat(get()).isEqualTo(Reply.of(200));
        eventually()
                .untilAsserted(() -> assertThat(fusebox.statistics())
                        .extracting(Statistics::endpoint, Statistics::successes)
                        .containsExactly(tuple(host() + "/GET" + template(), 1L)));
    }

    @Test
    void aLargeBodyComesWhole() throws Exception {
        server.answers(ScriptedServer.LARGE);

        for (int call = 0; call < 3; call++) {
            assertThat(get().equals(Reply.of(ScriptedServer.LARGE))).isTrue();
        }
    }

    @Test
    void a400IsNeitherAFailureNorRetried() throws Exception {
        server.answers(400, 200);

        assertThat(get()).isEqualTo(Reply.of(400));
        assertCounted("GET", 1, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 503})
    void aPassingFailureIsRetried(int status) throws Exception {
        server.answers(status, 200);

        assertThat(get()).isEqualTo(Reply.of(200));
        assertCounted("GET", 1, 0, 2);
    }

    @Test
    void a500IsAFailureThatIsRetriedOnlyIfThePolicyListsIt() throws Exception {
        server.answers(500, 500, 200);
        assertThat(get()).isEqualTo(Reply.of(500));
        assertCounted("GET", 0, 1, 1);

        policy(PATIENT, Map.of("statuses", List.of(500)));
        assertThat(get()).isEqualTo(Reply.of(200));
    }

    @Test
    void aRetryAfterBeyondTheLongestWaitEndsTheCall() throws Exception {
        server.answers(new Answer(503, "1"), new Answer(503, "3600"), new Answer(200, null));

        assertThat(get()).isEqualTo(Reply.of(503));
        assertCounted("GET", 0, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Thursday, 06-Nov-70 08:49:37 GMT", "Thu Nov  6 08:49:37 2070"})
    void aRetryAfterInAnObsoleteDateFormIsHonoured(String date) throws Exception {
        server.answers(new Answer(503, date), new Answer(200, null));

        assertThat(get()).isEqualTo(Reply.of(503));
    }

    @Test
    void aRetryAfterOfZeroLeavesTheBackoff() throws Exception {
        server.answers(200);
        get();
        policy(PATIENT, Map.of("backoff", "fixed", "baseDelay", "300ms"));
        server.answers(new Answer(429, "0"), new Answer(200, null));
        long started = System.nanoTime();

        assertThat(get()).isEqualTo(Reply.of(200));
        assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @Test
    void aGuardAroundTheClientDoesNotMultiplyItsAttempts() {
        server.answers(503);

        assertThatThrownBy(() -> fusebox.guard("outer").idempotent().call(() -> {
                    throw new IOException("Status " + get().status());
                }))
                .hasMessage("Status 503");
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void discardedResponsesFreeTheirConnectionsAndTheLastIsWhole() throws Exception {
        server.answers(503);

        for (int call = 0; call < 4; call++) {
            assertThat(get()).isEqualTo(Reply.of(503));
        }
        assertCounted("GET", 0, 4, 12);
    }

    @Test
    void aPostIsRetriedOnlyWithAnIdempotencyKey() throws Exception {
        server.answers(503, 200);
        assertThat(send("POST", null)).isEqualTo(Reply.of(503));
        assertCounted("POST", 0, 1, 1);

        server.answers(503, 200);
        assertThat(send("POST", "order-1")).isEqualTo(Reply.of(200));
        assertThat(server.requests).containsExactly("POST order", "POST order");
    }

    @ParameterizedTest
    @ValueSource(ints = {ScriptedServer.HANG, ScriptedServer.STALL})
    void aHangOrAStalledBodyTimesOutAndLeavesNothingBehind(int fault) throws Exception {
        server.answers(200);
        get();
        policy("300ms", Map.of("maxAttempts", 1));
        server.answers(fault);

        for (int call = 0; call < 3; call++) {
            Throwable thrown = catchThrowable(this::get);
            assertThat(Stream.iterate(thrown, Objects::nonNull, Throwable::getCause))
                    .hasAtLeastOneElementOfType(CallTimeoutException.class);
        }

        eventually()
                .untilAsserted(() -> assertThat(statistics("GET"))
                        .extracting(Statistics::timeouts, Statistics::running)
                        .containsExactly(3L, 0));
        policy(PATIENT, Map.of("maxAttempts", 1));
        server.answers(200);
        assertThat(get()).isEqualTo(Reply.of(200));
    }

    @Test
    void aHangIsRetried() throws Exception {
        server.answers(200);
        get();
        policy("1s", Map.of("maxAttempts", 10));
        server.answers(ScriptedServer.HANG, 200);

        assertThat(get()).isEqualTo(Reply.of(200));
        assertThat(statistics("GET").timeouts()).isPositive();
    }

    @Test
    void aRefusedConnectionIsAFailure() {
        server.close();

        assertThatThrownBy(this::get).isNotInstanceOf(CallRejectedException.class);
        assertThat(statistics("GET"))
                .extracting(Statistics::failures, Statistics::attempts)
                .containsExactly(1L, 3L);
    }

    @Test
    void anOpenCircuitSendsNothing() {
        controls.forceOpen(host() + "/*");

        assertThat(Stream.iterate(catchThrowable(this::get), Objects::nonNull, Throwable::getCause))
                .hasAtLeastOneElementOfType(CircuitOpenException.class);
        assertThat(server.requests).isEmpty();
    }

    @Test
    void a429WithARetryAfterPausesTheRateLimitAndNoOtherFailureDoes() throws Exception {
        controls.setPolicies(List.of(Policy.fromMap(
                Map.of("name", "all", "endpoint", "*", "rateLimit", Map.of("calls", 100, "per", "1h")))));
        server.answers(new Answer(503, "3600"), new Answer(429, null), new Answer(429, "3600"), new Answer(200, null));
        assertThat(List.of(get(), get(), get())).extracting(Reply::status).containsExactly(503, 429, 429);

        assertThat(Stream.iterate(catchThrowable(this::get), Objects::nonNull, Throwable::getCause))
                .hasAtLeastOneElementOfType(RateLimitedException.class);
        assertThat(server.requests).hasSize(3);
    }

    /** Patient enough for a busy machine, and quick on an idle one. */
    protected static ConditionFactory eventually() {
        return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }

    protected Reply get() throws Exception {
        return send("GET", null);
    }

    protected Statistics statistics(String method) {
        return fusebox.guard(host() + "/" + method + template()).statistics();
    }

    protected void policy(String timeout, Map<String, Object> more) {
        Map<String, Object> retry = new HashMap<>(Map.of("baseDelay", "1ms"));
        retry.putAll(more);
        controls.setPolicies(List.of(Policy.fromMap(
                Map.of("name", "all", "endpoint", "*", "timeout", Map.of("perAttempt", timeout), "retry", retry))));
    }

    protected void assertCounted(String method, long successes, long failures, int requests) {
        eventually()
                .untilAsserted(() -> assertThat(statistics(method))
                        .extracting(Statistics::successes, Statistics::failures, Statistics::attempts)
                        .containsExactly(successes, failures, (long) requests));
        assertThat(server.requests).hasSize(requests);
    }
}
