package dev.fusebox.controlplane.reporting.notification;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.PastTraffic;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Goodbye;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class NotificationTest {
    private static final String TEST = "to test the target";

    private final String name = unique("name");
    private final String targetName = unique("target");
    private Receiver receiver;
    private String target;

    @Inject
    PastTraffic past;

    @Inject
    Sql sql;

    @Inject
    TargetEncryption encryption;

    @BeforeEach
    void listen() throws IOException {
        receiver = new Receiver();
    }

    @AfterEach
    void stop() {
        admin().delete("/notification-targets/" + target);
        receiver.close();
    }

    @Test
    void twoHundredInstancesThatTripTogetherMakeOneSignedMessage() throws Exception {
        String secret;
        List<FakeAgent> agents = IntStream.range(0, 200)
                .mapToObj(number -> new FakeAgent(hello("checkout", name + number)))
                .toList();
        try {
            for (FakeAgent agent : agents) {
                agent.nextSnapshot();
            }
            agents.forEach(agent -> agent.trip(name + "/charge"));
            // On a busy machine they take longer to trip than openings are gathered for.
            eventually(() ->
                    admin().get("/circuits?dependency=" + name).then().body("items.instances.open", contains(200)));
            eventually(() -> admin().get("/events?type=transition&endpoint=" + name + "/charge")
                    .then()
                    .body("items", not(empty())));
            secret = add("json");
            eventually(() -> assertThat(receiver.about(name)).isNotEmpty());
        } finally {
            agents.forEach(agent -> agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance())));
            eventually(() -> admin().get("/circuits?dependency=" + name).then().body("items", empty()));
            agents.forEach(FakeAgent::close);
        }
        awaitAllSent();

        assertThat(receiver.about(name)).hasSize(1);
        Receiver.Received message = receiver.about(name).get(0);
        assertThat(message.json().getString("text"))
                .isEqualTo(
                        "1 circuit to %1$s opened.\ncheckout → %1$s/charge: open on 200 of 200 instances; of the last 20 calls, 10 failed and 0 were slow.",
                        name);
        assertThat(message.json().getString("link")).isEqualTo("https://ops.example/fusebox/?search=" + name);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.replace("whsec_", "")), "HmacSHA256"));
        String signed = String.join(
                ".",
                message.headers().getFirst("webhook-id"),
                message.headers().getFirst("webhook-timestamp"),
                message.body());
        assertThat(message.headers().getFirst("webhook-signature"))
                .isEqualTo("v1,"
                        + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(StandardCharsets.UTF_8))));
    }

    @Test
    void aQuietCircuitWithNoBreakerThatKeepsFailingMakesOneMessageAndOneRecovery() {
        add("json");
        CircuitName circuit = new CircuitName("checkout", name + "/charge");
        try (FakeAgent agent = new FakeAgent(hello("checkout", name))) {
            agent.report(circuit.endpoint(), BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> admin().get("/circuits?dependency=" + name).then().body("items", hasSize(1)));
            past.add(circuit, "none", PastTraffic.singleCalls(5, Duration.ofHours(2), Counter.FAILURES), Instant.now());
            eventually(() -> assertThat(receiver.about(name)).isNotEmpty());

            agent.reportCalls(circuit.endpoint(), 0, 1);
            agent.reportCalls(circuit.endpoint(), 100, 0);
            // Once it is seen to be well, it need not really stay so for half a minute.
            eventually(() -> assertThat(sql.update("""
                    update alarm set alarm = jsonb_set(alarm, '{wellSince}', '"2026-01-01T00:00:00Z"')
                    where endpoint = ? and alarm ->> 'wellSince' is not null
                    """, circuit.endpoint())).isOne());
            eventually(() -> assertThat(receiver.about(name)).hasSize(2));
            agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
            awaitAllSent();
        }

        assertThat(receiver.about(name))
                .extracting(one -> one.json().getString("type"))
                .containsExactly("circuit-failing", "circuit-recovered");
        JsonPath failing = receiver.about(name).get(0).json();
        assertThat(failing.getString("text"))
                .startsWith("1 circuit to %1$s keeps failing.\ncheckout → %1$s/charge: 5 of 5 calls have failed since "
                        .formatted(name))
                .endsWith(" UTC, and it has no breaker.");
        assertThat(failing.getInt("circuits[0].failures")).isEqualTo(5);
        assertThat(receiver.about(name).get(1).json().getString("text")).contains("had been failing since");
    }

    @Test
    void aBreakerThatOnlyObservesMakesNoOpeningAndSaysThatNothingIsRejected() {
        add("json");
        try (FakeAgent agent = new FakeAgent(hello("checkout", name))) {
            agent.report(EndpointState.newBuilder()
                    .setEndpoint(name + "/charge")
                    .setState(BreakerState.BREAKER_STATE_OPEN)
                    .setObserveOnly(true));
            eventually(() -> assertThat(receiver.about(name)).isNotEmpty());
            agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
        }

        JsonPath message = receiver.about(name).get(0).json();
        assertThat(message.getString("type")).isEqualTo("circuit-would-open");
        assertThat(message.getString("text")).contains("would have opened. No call is rejected");
        assertThat(message.getBoolean("circuits[0].observeOnly")).isTrue();
    }

    @Test
    void anOverrideIsToldOfAsItStartsIsAboutToEndAndEndsInOrderThoughTheFirstMustBeRetried() {
        add("json");
        receiver.answer(name, 503, "");

        admin().body(Map.of("action", "force-open", "endpoint", name, "reason", "Drill", "ttl", "4m"))
                .post("/overrides");
        sql.update("update override set created_at = now() - interval '1 hour' where endpoint = ?", name);
        eventually(() -> assertThat(receiver.about(name)).hasSize(3));
        sql.update("update override set expires_at = now() - interval '1 minute' where endpoint = ?", name);

        eventually(() -> assertThat(receiver.about(name))
                .extracting(one -> one.json().getString("type"))
                .containsExactly("override-started", "override-started", "override-ending", "override-ended"));
        assertThat(receiver.about(name).subList(0, 2))
                .extracting(one -> one.headers().getFirst("webhook-id"))
                .containsOnly(receiver.about(name).get(0).headers().getFirst("webhook-id"));
        eventually(() -> admin().get("/notifications")
                .then()
                .rootPath("items.findAll { it.message.text.contains('" + name + "') }")
                .body("status", contains("delivered", "delivered", "delivered"), "attempts", contains(1, 1, 2)));
    }

    @Test
    void forSlackTextCanNeitherPingNorLink() {
        add("slack");

        String id = admin().body(
                        Map.of("action", "no-retries", "endpoint", name, "reason", "<!channel> & <http://x|*y*>"))
                .post("/overrides")
                .path("id");
        admin().delete("/overrides/" + id);

        eventually(() -> assertThat(receiver.about(name)).hasSize(2));
        JsonPath started = receiver.about(name).get(0).json();
        assertThat(started.getString("text"))
                .startsWith("[testing] admin started")
                .endsWith("&lt;!channel&gt; &amp; &lt;http://x|*y*&gt;");
        assertThat(started.getString("blocks[0].text.type")).isEqualTo("plain_text");
        assertThat(started.getString("blocks[1].text.text"))
                .isEqualTo("<https://ops.example/fusebox/overrides|Open Fusebox>");
        assertThat(receiver.about(name).get(1).json().getString("text"))
                .contains("admin released the no-retries override on " + name);
    }

    @Test
    void aRedirectIsNotFollowedAndTheAddressIsNeverShown() {
        add("slack");
        receiver.answer(TEST, 307, "Moved from /secret-path");

        sendTest();

        eventually(() -> tests().body(
                        "status",
                        contains("failed"),
                        "problem",
                        contains(containsString("redirects are not followed"))));
        assertThat(receiver.about(TEST)).extracting(Receiver.Received::path).containsExactly("/secret-path");
        assertThat(admin().get("/notification-targets").asString()
                        + admin().get("/notifications").asString())
                .contains(receiver.origin())
                .doesNotContain("secret-path", "whsec_");
    }

    @Test
    void slacksReasonIsShownAndItsRefusalIsFinal() {
        add("slack");
        receiver.answer(TEST, 404, "channel_not_found");

        sendTest();

        eventually(() -> tests().body(
                        "status",
                        contains("failed"),
                        "problem",
                        contains("The target answered 404 (channel_not_found)")));
    }

    @Test
    void aWebhooks404IsTriedAgainAndAtOnceWhenATestIsSent() {
        add("json");
        receiver.answer(TEST, 404, "");
        sendTest();
        eventually(() -> assertThat(receiver.about(TEST)).isNotEmpty());
        eventually(() -> tests().body("status", contains("delivered"), "attempts", contains(2)));

        sql.update("""
                update notification set status = 'pending', next_attempt_at = now() + interval '1 hour'
                where target = ? and message ->> 'type' = 'test'
                """, targetName);
        sendTest();

        eventually(() -> tests().body("status", contains("delivered", "delivered")));
    }

    @Test
    void aTargetThatIsGoneIsSentNothingUntilATest() {
        add("json");
        receiver.answer(TEST, 410, "");
        sendTest();
        eventually(() -> listed().body("state", equalTo("gone")));

        String id = admin().body(Map.of("action", "no-retries", "endpoint", name, "reason", "r"))
                .post("/overrides")
                .path("id");
        admin().delete("/overrides/" + id);
        bearer(newToken("viewer"))
                .get("/notification-problems")
                .then()
                .body("items.problem", hasItem(containsString("410, so it is sent nothing")));
        sendTest();

        eventually(() -> tests().body("status", contains("delivered", "failed")));
        assertThat(receiver.about(name)).isEmpty();
    }

    @Test
    void aTargetThatIsDownKeepsItsMessagesAndSaysWhyAndTheyOutliveIt() {
        add("json");
        receiver.close();

        sendTest();

        eventually(() -> listed().body("problem", containsString("refused the connection")));
        tests().body("status", contains("pending"));
        admin().delete("/notification-targets/" + target).then().statusCode(200);
        tests().body("status", contains("failed"), "problem", contains("The target was removed first"));
    }

    @Test
    void theDatabaseHoldsNeitherAddressNorSecretAndOneThatWasInTheClearStillWorks() {
        String secret = add("json");
        assertThat(storedTarget()).doesNotContain("secret-path", secret.substring("whsec_".length()));

        sql.update(
                "update notification_target set key_id = null, url = ?, secret = ? where id = ?",
                receiver.origin() + "/older-path",
                secret,
                UUID.fromString(target));
        encryption.renew();
        awaitAllSent();

        assertThat(storedTarget()).doesNotContain("older-path", secret.substring("whsec_".length()));
        assertThat(receiver.about(TEST)).extracting(Receiver.Received::path).containsExactly("/older-path");
    }

    @ParameterizedTest
    @CsvSource({
        "ftp://127.0.0.1/x, start it with https://",
        "127.0.0.1:8080/x, start it with https://",
        "http://127.0.0.1/a b, no space",
        "http://127.0.0.1/<key>, character 18",
        "http://, host",
        "http://user:password@127.0.0.1/, password",
        "http://127.0.0.1:99999/, port"
    })
    void anAddressThatCannotWorkIsRefused(String url, String words) {
        assertProblem(admin().body(Map.of("name", name, "url", url)).post("/notification-targets"), 400, "url", words);
    }

    private String storedTarget() {
        return sql.query(Map.class, "select * from notification_target where name = ?", targetName)
                .get(0)
                .toString();
    }

    private String add(String format) {
        Response added = admin().body(Map.of(
                        "name",
                        targetName,
                        "url",
                        receiver.origin() + "/secret-path",
                        "format",
                        format,
                        "dashboardUrl",
                        "https://ops.example/fusebox/"))
                .post("/notification-targets");
        target = added.then().statusCode(201).extract().path("target.id");
        return added.path("secret");
    }

    /** A target's messages go in order, so whatever was queued before the test has come when it has. */
    private void awaitAllSent() {
        sendTest();
        eventually(() -> assertThat(receiver.about(TEST)).isNotEmpty());
    }

    private void sendTest() {
        admin().post("/notification-targets/" + target + "/test").then().statusCode(204);
    }

    private ValidatableResponse tests() {
        return admin().get("/notifications")
                .then()
                .rootPath("items.findAll { it.target == '" + targetName + "' && it.message.type == 'test' }");
    }

    private ValidatableResponse listed() {
        return admin().get("/notification-targets").then().rootPath("items.find { it.id == '" + target + "' }");
    }
}
