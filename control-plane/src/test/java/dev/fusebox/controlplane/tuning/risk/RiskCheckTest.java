package dev.fusebox.controlplane.tuning.risk;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unconfirmed;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.PastTraffic;
import dev.fusebox.controlplane.reporting.traffic.SimulatedFleet;
import dev.fusebox.protocol.v1.BreakerState;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls of the circuit take from 10 to 20 ms, and a twentieth of them fail. */
@QuarkusTest
class RiskCheckTest {
    private static final List<MergedReports> TRAFFIC = new SimulatedFleet(2, 120, 20, false, (instance, second) -> 0.05)
            .run(Policy.builder("none", "payments/*").build(), 1, 10);

    private final String service = unique("service");
    private final String name = unique("policy");

    @Inject
    PastTraffic past;

    private FakeAgent agent;

    @BeforeEach
    void makeCalls() {
        agent = new FakeAgent(hello(service, "1"));
        agent.report("payments/charge", BreakerState.BREAKER_STATE_CLOSED);
        eventually(() -> list("/circuits", service).body("items", hasSize(1)));
        admin().body(policy("'timeout': {'perAttempt': '1s'}"))
                .put("/policies/" + name)
                .then()
                .statusCode(201);
        past.add(new CircuitName(service, "payments/charge"), name, TRAFFIC, Instant.now());
    }

    @AfterEach
    void stop() {
        admin().delete("/policies/" + name);
        agent.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'timeout': {'perAttempt': '2ms'}                          | timeout of 2ms
            'breaker': {'windowCalls': 10, 'failureRatePercent': 5}   | would open on the usual traffic
            'rateLimit': {'calls': 10}                                | rate limit of 10 calls a second for each instance
            'rateLimit': {'calls': 30, 'scope': 'fleet'}              | rate limit of 30 calls a second for the fleet
            """)
    void aHarmfulSaveIsQuestionedNamingTheCallsAndThenGoesThrough(String section, String harm) {
        Response question = unconfirmed().body(policy(section)).put("/policies/" + name);

        assertProblem(question, 409, "confirm", harm);
        assertProblem(question, 409, "confirm", "payments/charge in " + service);
        admin().get("/policies/" + name).then().body("version", equalTo(1));
        unconfirmed()
                .queryParam("confirm", question.<String>path("confirmation"))
                .body(policy(section))
                .put("/policies/" + name)
                .then()
                .statusCode(200);
    }

    @Test
    void aHarmlessSaveIsNotQuestioned() {
        String sections = "'timeout': {'perAttempt': '100ms'}, 'breaker': {}, 'bulkhead': {'maxConcurrent': 10}";

        unconfirmed().body(policy(sections)).put("/policies/" + name).then().statusCode(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'calls': 30", "'calls': 60, 'scope': 'fleet'", "'calls': 1, 'observeOnly': true"})
    void aRateLimitThatRejectsNothingIsNotQuestioned(String limit) {
        unconfirmed()
                .body(policy("'rateLimit': {" + limit + "}"))
                .put("/policies/" + name)
                .then()
                .statusCode(200);
    }

    @Test
    void handingCallsToAFleetLimitIsJudgedWithTheCallsThatItHasAlready() {
        String endpoint = unique("partner") + "/quote";
        String other = unique("service");
        String limit = unique("limit");
        String exemption = unique("exemption");
        try (FakeAgent second = new FakeAgent(hello(other, "1"))) {
            agent.report(endpoint, BreakerState.BREAKER_STATE_CLOSED);
            second.report(endpoint, BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> admin().queryParam("endpoint", endpoint)
                    .get("/circuits")
                    .then()
                    .body("items", hasSize(2)));
            admin().body(json("{'endpoint': '%s', 'rateLimit': {'calls': 50, 'scope': 'fleet'}}", endpoint))
                    .put("/policies/" + limit)
                    .then()
                    .statusCode(201);
            admin().body(json("{'endpoint': '%s', 'service': '%s', 'rateLimit': {'enabled': false}}", endpoint, other))
                    .put("/policies/" + exemption)
                    .then()
                    .statusCode(201);
            past.add(new CircuitName(service, endpoint), limit, TRAFFIC, Instant.now());
            past.add(new CircuitName(other, endpoint), exemption, TRAFFIC, Instant.now());

            Response question = unconfirmed().delete("/policies/" + exemption);

            assertProblem(question, 409, "confirm", "rate limit of 50 calls a second for the fleet would reject");
            assertProblem(question, 409, "confirm", endpoint + " in " + service);
            assertProblem(question, 409, "confirm", endpoint + " in " + other);
        } finally {
            admin().delete("/policies/" + limit);
            admin().delete("/policies/" + exemption);
        }
    }

    @Test
    void aConfirmationFitsOnlyTheRisksThatItWasGivenFor() {
        String given = unconfirmed()
                .body(policy("'timeout': {'perAttempt': '5ms'}"))
                .put("/policies/" + name)
                .path("confirmation");

        assertProblem(
                unconfirmed()
                        .queryParam("confirm", given)
                        .body(policy("'timeout': {'perAttempt': '2ms'}"))
                        .put("/policies/" + name),
                409,
                "confirm",
                "2ms");
    }

    @Test
    void everyOtherWayInIsQuestionedToo() {
        String draft = policy("'timeout': {'perAttempt': '2ms'}, 'breaker': {}");
        String candidate = "/candidates/" + name;
        String shadow = json("{'mode': 'shadow', 'policy': %s}", draft);

        assertQuestioned(unconfirmed()
                .body(json("{'items': [%s], 'byHand': true}", draft))
                .post("/applies"));
        assertQuestioned(unconfirmed()
                .body(json("{'mode': 'canary', 'percent': 5, 'policy': %s}", draft))
                .post("/candidates"));
        assertQuestioned(unconfirmed().body(shadow).post("/candidates"));
        admin().body(shadow).post("/candidates").then().statusCode(201);
        admin().get("/comparisons/" + name)
                .then()
                .body("summary", containsString("cannot judge the change to the timeout"));
        assertQuestioned(unconfirmed().body(json("{'percent': 5}")).patch(candidate));
        assertQuestioned(unconfirmed().post(candidate + "/promotion"));
        admin().post(candidate + "/promotion").then().statusCode(200);
        unconfirmed().post("/policies/" + name + "/rollback").then().statusCode(200);
        assertQuestioned(unconfirmed().post("/policies/" + name + "/rollback"));
    }

    private static void assertQuestioned(Response response) {
        assertProblem(response, 409, "confirm", "timeout of 2ms");
    }

    private String policy(String sections) {
        return json("{'name': '%s', 'endpoint': 'payments/*', 'service': '%s', " + sections + "}", name, service);
    }
}
