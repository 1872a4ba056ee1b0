package dev.fusebox.controlplane.editing.override;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unconfirmed;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.protocol.v1.BreakerState;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How overrides stand against each other, and which are questioned. */
@QuarkusTest
class RankingTest {
    private static final String STOP = "'action': 'force-open', 'endpoint': 'payments/*'";
    private static final String QUARTER = "'action': 'force-open', 'endpoint': 'payments/charge', 'percent': 25";
    private static final String EXCEPTION = "'action': 'force-close', 'endpoint': 'payments/refund'";

    private final String service = unique("service");

    @AfterEach
    void releaseAll() {
        List<String> ids = list("/overrides", service).extract().path("items.id");
        ids.forEach(id -> admin().delete("/overrides/" + id));
    }

    @Test
    void aPartialOrderUnderAFullStopIsQuestionedAndThenListedAsOutranked() {
        String stop = started(STOP);

        Response asked = start(QUARTER, "");
        assertAsked(asked, "no effect while the force-open on payments/* for " + service + " (admin: “Why”)");
        list("/overrides", service).body("items", hasSize(1));

        start(QUARTER, "?confirm=" + asked.path("confirmation"))
                .then()
                .statusCode(201)
                .body("standing.state", equalTo("outranked"), "standing.outrankedBy", contains(stop));
        list("/overrides", service).body("items.standing.state", contains("outranked", "in-force"));

        admin().delete("/overrides/" + stop);
        list("/overrides", service).body("items.standing.state", contains("in-force"));
    }

    @Test
    void anExceptionToAStopIsQuestionedAgainOnlyIfItLiftsMoreOfIt() {
        String stop = started(STOP + ", 'ttl': '1h'");
        assertAsked(start(EXCEPTION, ""), "calls to payments/refund for " + service + " would flow");
        String exception = start(EXCEPTION, "?confirm=true").path("id");
        list("/overrides", service)
                .body("items.standing.state", contains("in-force", "partly-outranked"))
                .body("items[1].standing.outrankedBy", contains(exception));

        change(exception, "{'reason': 'Another'}").then().statusCode(200);
        change(exception, "{'ttl': '10m'}").then().statusCode(200);
        assertAsked(change(exception, "{'extendBy': '10m'}"), "weaken the force-open on payments/*");

        change(stop, "{'ttl': '5m'}").then().statusCode(200);
        change(exception, "{'extendBy': '10m'}").then().statusCode(200);
    }

    @Test
    void aStopGoesThroughWhateverPartialOrdersAndExceptionsThereAre() {
        started(QUARTER);
        started(EXCEPTION);

        start(STOP, "").then().statusCode(201).body("standing.state", equalTo("partly-outranked"));

        list("/overrides", service).body("items.standing.state", contains("partly-outranked", "in-force", "outranked"));
    }

    @Test
    void loweringAShareBelowThatOfABroaderOrderIsQuestioned() {
        started(STOP + ", 'percent': 20");
        String narrower = started(QUARTER);

        assertAsked(change(narrower, "{'percent': 10}"), "weaken the 20% force-open on payments/*");

        list("/overrides", service).body("items.percent", contains(25f, 20f));
    }

    @Test
    void anAgentWithoutTheCapabilityIsSaidToLetAPartialOrderLiftAStop() {
        try (FakeAgent agent = new FakeAgent(hello(service, "old").clearCapabilities())) {
            agent.report("payments/charge", BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> list("/agents", service).body("items", hasSize(1)));
            started(STOP);

            assertAsked(start(QUARTER, ""), "On 1 instance with an older agent, the 25% force-open");
            start(QUARTER, "?confirm=true").then().statusCode(201);

            list("/overrides", service)
                    .body("items.standing.state", contains("partly-outranked", "partly-outranked"))
                    .body("items[1].standing.detail", containsString("lifts the force-open on payments/*"));
        }
    }

    @Test
    void stoppingSeveralDependenciesIsQuestionedWithTheCallsThatItWouldFail() {
        try (FakeAgent agent = new FakeAgent(hello(service, "1").setUptimeMs(60_000))) {
            for (String endpoint : List.of("payments/charge", "parcels/send")) {
                agent.report(endpoint, BreakerState.BREAKER_STATE_CLOSED);
            }
            agent.reportCalls("payments/charge", 300, 0);
            agent.reportCalls("parcels/send", 17, 1);
            eventually(() -> list("/circuits", service).body("items.traffic.calls", contains(18, 300)));
            String everything = "'action': 'force-open', 'endpoint': '*'";

            eventually(() -> assertAsked(
                    start(everything, ""),
                    "317 such calls succeeded on 2 circuits. The busiest: " + service + " to payments/charge (300)"));
            assertAsked(start("'action': 'force-open', 'endpoint': 'pa*'", ""), "to 2 dependencies");
            list("/overrides", service).body("items", empty());
            started("'action': 'force-open', 'endpoint': 'pay*'");

            String id = start(everything, "?confirm=true").path("id");
            assertAsked(change(id, "{'ttl': 'unlimited'}"), "any dependency, until someone releases it");
            change(id, "{'ttl': '1m'}").then().statusCode(200);
        }
    }

    @Test
    void aNoteGoesToTheTimelineAndLeavesTheReason() {
        change(started(STOP), "{'extendBy': '5m', 'note': 'Still down'}").then().body("reason", equalTo("Why"));

        list("/events", service).body("items.reason", contains("Still down", "Why"));
    }

    @Test
    void aResetNamesTheForceOpensThatItDoesNotLift() {
        String stop = started(STOP);
        started("'action': 'force-open', 'endpoint': 'mail/*'");

        admin().body(Map.of("endpoint", "payments/charge", "service", service))
                .post("/resets")
                .then()
                .body("forcedOpenBy.id", contains(stop));
    }

    private Response start(String order, String query) {
        return unconfirmed()
                .body(json("{%s, 'service': '%s', 'reason': 'Why'}", json(order), service))
                .post("/overrides" + query);
    }

    private String started(String order) {
        return start(order, "").then().statusCode(201).extract().path("id");
    }

    private static Response change(String id, String change) {
        return unconfirmed().body(json(change)).patch("/overrides/" + id);
    }

    private static void assertAsked(Response response, String risk) {
        assertProblem(response, 409, "confirm", "");
        assertThat(response.<List<String>>path("risks"))
                .anySatisfy(sentence -> assertThat(sentence).contains(risk));
    }
}
