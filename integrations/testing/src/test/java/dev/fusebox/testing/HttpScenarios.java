package dev.fusebox.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fusebox.Policy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.Statistics;
import dev.fusebox.testing.ScriptedServer.Answer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shared scenarios over HTTP, and what every HTTP adapter must do besides. */
public abstract class HttpScenarios extends AdapterScenarios {
    /** What the caller got, whether as a response or as its client's exception for that status. */
    public record Reply(int status, String body) {
        public static Reply of(int status) {
            return new Reply(status, ScriptedServer.bodyOf(status));
        }
    }

    private static final Map<Behaviour, Integer> STATUSES = Map.of(
            Behaviour.SUCCEED, 200,
            Behaviour.BLAME_CALLER, 400,
            Behaviour.FAIL_FOR_NOW, 503,
            Behaviour.HANG, ScriptedServer.HANG);

    protected ScriptedServer server = new ScriptedServer();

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

    /** False for a client whose request goes on until it is answered or times out. */
    protected boolean abortsRequests() {
        return true;
    }

    /** For a subclass of which one instance runs all the scenarios. */
    protected void renew() {
        stop();
        server = new ScriptedServer();
        renewAgent();
    }

    @Override
    protected void script(Behaviour... behaviours) {
        server.answers(Stream.of(behaviours).mapToInt(STATUSES::get).toArray());
    }

    @Override
    protected Behaviour callToRead() throws Exception {
        return behaviourBehind(get());
    }

    @Override
    protected Behaviour callToWrite(boolean markedAsSafe) throws Exception {
        Reply reply = send("POST", markedAsSafe ? "order-1" : null);
        assertThat(server.requests).containsOnly("POST order");
        return behaviourBehind(reply);
    }

    @Override
    protected int callsReceived() {
        return server.requests.size();
    }

    @Override
    protected void refuseConnections() {
        server.close();
    }

    @Override
    protected String endpointOfReads() {
        return host() + "/GET" + template();
    }

    @Override
    protected String endpointOfWrites() {
        return host() + "/POST" + template();
    }

    /** The reply must be whole. */
    private static Behaviour behaviourBehind(Reply reply) {
        assertThat(reply).isEqualTo(Reply.of(reply.status()));
        return Stream.of(Behaviour.values())
                .filter(behaviour -> STATUSES.get(behaviour) == reply.status())
                .findFirst()
                .orElseThrow();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aLargeBodyComesWhole() throws Exception {
        server.answers(ScriptedServer.LARGE);

        for (int call = 0; call < 3; call++) {
            assertThat(get().equals(Reply.of(ScriptedServer.LARGE))).isTrue();
        }
    }

    @Test
    void a429IsRetried() throws Exception {
        server.answers(429, 200);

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
    void aStalledBodyTimesOutAndLeavesNothingBehind() throws Exception {
        assertTimesOutAndLeavesNothingBehind(() -> server.answers(ScriptedServer.STALL));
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

    @Test
    void aHedgeBeatsAHangAndTheLoserLeavesNothingBehind() throws Exception {
        saveUpHedges();
        hedgeAfter("200ms");

        long calls = abortsRequests() ? 3 : 1;
        for (int call = 0; call < calls; call++) {
            server.answers(ScriptedServer.HANG, 200);
            assertThat(get()).isEqualTo(Reply.of(200));
            if (!abortsRequests()) {
                server.resume();
            }
            eventually().until(() -> statistics("GET").running() == 0);
        }

        assertThat(statistics("GET"))
                .extracting(Statistics::hedgeWins, Statistics::failures)
                .containsExactly(calls, 0L);
    }

    @Test
    void hedgesThatEndCloseTogetherGiveOneWholeReplyAndFreeTheirConnections() throws Exception {
        saveUpHedges();
        hedgeAfter("1ms");

        for (int status : List.of(200, 500, 200, 503, 200, 200, 500, 200)) {
            server.answers(status);
            assertThat(get()).isEqualTo(Reply.of(status));
            eventually().until(() -> statistics("GET").running() == 0);
        }
    }

    @Test
    void aWriteIsNeverHedgedEvenWithAKey() throws Exception {
        hedgeAfter("1ms");
        server.answers(ScriptedServer.LARGE);

        for (int call = 0; call < 4; call++) {
            send("POST", "order-1");
        }

        assertThat(server.requests).hasSize(4);
    }

    private void saveUpHedges() throws Exception {
        hedgeAfter("1h");
        server.answers(200);
        for (int call = 0; call < 8; call++) {
            get();
        }
    }

    private void hedgeAfter(String delay) {
        controls.setPolicies(List.of(Policy.fromMap(
                Map.of("name", "all", "endpoint", "*", "hedge", Map.of("extraLoadPercent", 50, "after", delay)))));
    }

    protected Reply get() throws Exception {
        return send("GET", null);
    }

    protected Statistics statistics(String method) {
        return fusebox.guard(host() + "/" + method + template()).statistics();
    }

    protected void assertCounted(String method, long successes, long failures, int requests) {
        assertCountedAt(host() + "/" + method + template(), successes, failures, requests);
    }
}
