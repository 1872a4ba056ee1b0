package dev.fusebox.controlplane.reporting.circuit;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.notNullValue;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.RateLimitedCircuits;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Report;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.hamcrest.Matcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One dependency with two callers: the shop has tripped on one of its two instances, and the mailer is well. */
@QuarkusTest
class OverviewTest {
    private final String shop = unique("shop");
    private final String mailer = unique("mailer");
    private final String dependency = unique("payments");
    private final String charge = dependency + "/charge";
    private final String policy = unique("policy");
    private final List<FakeAgent> agents = new ArrayList<>();

    @Inject
    Sql sql;

    @Inject
    RateLimitedCircuits rateLimited;

    @BeforeEach
    void trip() {
        // What other tests left open would crowd this incident out of the worst six.
        sql.update("delete from troubled_breaker");
        Policy fromCode = Policy.builder("code", "*")
                .bulkhead(BulkheadPolicy.builder(7).build())
                .breaker(BreakerPolicy.builder().build())
                .build();
        admin().body(json("{'endpoint': '%s/*', 'breaker': {}, 'retry': {'enabled': false}}", dependency))
                .put("/policies/" + policy);
        for (Hello.Builder hello : List.of(hello(shop, "1"), hello(shop, "2"), hello(mailer, "1"))) {
            FakeAgent agent = new FakeAgent(
                    hello.setUptimeMs(60_000).addDefaults(PolicyMessages.toMessage(new VersionedPolicy(fromCode, 0))));
            agent.report(charge, BreakerState.BREAKER_STATE_CLOSED);
            agent.reportCalls(charge, 300, 0);
            agents.add(agent);
        }
        agents.get(1).trip(charge);
        eventually(() -> circuits("")
                .body("items.state", contains("open", "closed"), "items.traffic.calls", contains(600, 300)));
    }

    @AfterEach
    void leave() {
        agents.forEach(FakeAgent::close);
        admin().delete("/policies/" + policy);
    }

    @Test
    void anIncidentSaysWhoCallsItWhyItOpenedAndWhatChangedBefore() {
        admin().get("/overview")
                .then()
                .rootPath("incidents.find { it.dependency == '" + dependency + "' }")
                .body("since", notNullValue())
                .body("callers.service", contains(shop, mailer), "callers.state", contains("open", "closed"))
                .body("circuits.trip.evidence.exceptions", contains(Map.of("java.io.IOException", 10)))
                .body("changeBefore.policy", equalTo(policy));
        admin().queryParams("service", shop, "endpoint", charge)
                .get("/breakers")
                .then()
                .body("items.instance", contains("2", "1"), "items.state", contains("open", "closed"));
        admin().queryParam("search", dependency)
                .get("/links")
                .then()
                .body(
                        "items.service",
                        contains(shop, mailer),
                        "items.callsPerSecond*.toDouble()",
                        contains(about(20), about(10)));
        admin().queryParams("service", shop, "endpoint", charge)
                .get("/traffic")
                .then()
                .body("trips.count", contains(1));
    }

    @Test
    void aClosedCircuitWhoseCallsFailComesBeforeTheHealthyOnes() {
        agents.get(2).report(dependency + "/refund", BreakerState.BREAKER_STATE_CLOSED);
        agents.get(2).reportCalls(dependency + "/refund", 1000, 1000);

        eventually(() -> circuits("").body("items.failing", contains(false, true, false)));
        circuits("&order=busiest&limit=1&withoutPolicy=true")
                .body("items.endpoint", contains(dependency + "/refund"), "total", equalTo(3));
        circuits("&search=REFUND mailer").body("items", hasSize(1));
        circuits("&order=service").body("items.service", contains(shop, mailer, mailer));
    }

    @Test
    void aFullBulkheadIsAnIncidentWithItsTimeAndTheEditBeforeItThoughAResetCameBetween() {
        String other = unique("catalog");
        admin().body(json("{'endpoint': '%s/*', 'bulkhead': {'maxConcurrent': 1}}", other))
                .put("/policies/" + policy);
        admin().body(Map.of("endpoint", other + "/*")).post("/resets");
        Report.Builder report = Report.newBuilder().setIntervalMs(5000);
        report.addEndpointsBuilder()
                .setEndpoint(other + "/list")
                .setSuccesses(10)
                .setRejectedBulkhead(90);

        agents.get(0).report(other + "/list", BreakerState.BREAKER_STATE_CLOSED);
        agents.get(0).send(AgentMessage.newBuilder().setReport(report));

        eventually(() -> admin().get("/overview")
                .then()
                .rootPath("incidents.find { it.dependency == '" + other + "' }")
                .body("since", notNullValue(), "changeBefore.policyVersion", equalTo(2)));
        // That edit also took the policy away from the first dependency.
        admin().queryParams("service", shop, "endpoint", charge, "covering", true, "search", policy)
                .get("/events")
                .then()
                .body("items.policyVersion", contains(2, 1));
    }

    @Test
    void aRateLimitThatRejectsMostCallsIsCountedButIsNoFailure() {
        String quote = dependency + "/quote";
        Report.Builder report = Report.newBuilder().setIntervalMs(5000);
        report.addEndpointsBuilder()
                .setEndpoint(quote)
                .setSuccesses(10)
                .setRejectedRateLimit(90)
                .setOverRateLimit(5);

        agents.get(0).report(quote, BreakerState.BREAKER_STATE_CLOSED);
        agents.get(0).send(AgentMessage.newBuilder().setReport(report));

        eventually(() -> circuits("&search=quote")
                .rootPath("items[0]")
                .body("traffic.calls", equalTo(100), "traffic.rejections", equalTo(90))
                .body("traffic.rejectedRateLimit", equalTo(90), "traffic.overRateLimit", equalTo(5))
                .body("failing", equalTo(false)));
        RateLimitedCircuits.Counts counts = rateLimited.count();
        assertThat(counts.rejecting()).isPositive();
        assertThat(counts.observing()).isPositive();
    }

    @Test
    void aPreviewNamesTheNarrowerOverridesThatWouldWin() {
        List<String> started = Stream.of(
                        Map.of("action", "force-close", "endpoint", charge, "service", shop),
                        Map.of("action", "no-retries", "endpoint", charge, "service", shop),
                        Map.of("action", "force-close", "endpoint", dependency + "*", "service", shop))
                .map(HashMap::new)
                .peek(order -> order.put("reason", "r"))
                .map(order -> admin().body(order).post("/overrides").<String>path("id"))
                .toList();

        admin().queryParam("endpoint", dependency + "/*")
                .get("/matches")
                .then()
                .body("outrankedBy.id", contains(started.get(0)));
        admin().queryParams("endpoint", dependency + "/*", "service", mailer)
                .get("/matches")
                .then()
                .body("outrankedBy", empty());
        started.forEach(id -> admin().delete("/overrides/" + id));
    }

    @Test
    void aPreviewCountsWhatAScopeReachesAndSuggestsWhatWasMeant() {
        // The rates may have been worked out just before the last report came, and are kept for some seconds.
        eventually(() -> admin().queryParam("endpoint", dependency + "/*")
                .get("/matches")
                .then()
                .body(
                        "services",
                        contains(mailer, shop),
                        "instances",
                        equalTo(3),
                        "callsPerSecond.toDouble()",
                        about(30)));
        admin().queryParams("endpoint", charge, "service", shop, "instance", "2")
                .get("/matches")
                .then()
                .body("instances", equalTo(1), "callsPerSecond.toDouble()", about(10));
        admin().queryParams("endpoint", dependency.replace("payments", "paymnets") + "/*", "service", shop + "x")
                .get("/matches")
                .then()
                .body(
                        "circuitCount",
                        equalTo(0),
                        "nearestEndpoint",
                        equalTo(dependency + "/*"),
                        "nearestService",
                        equalTo(shop));
        admin().queryParam("search", dependency)
                .get("/endpoints")
                .then()
                .body("items", contains(dependency + "/*", charge));
    }

    @Test
    void theEffectivePolicyNamesWhereEachSectionComesFromCodeIncluded() {
        eventually(() -> admin().queryParams("service", shop, "endpoint", charge)
                .get("/effective-policy")
                .then()
                .body("items.policy.name", contains(policy, "code"), "items.version", contains(1, 0))
                .body("items.sections", contains(List.of("breaker", "retry"), List.of("bulkhead"))));
    }

    private ValidatableResponse circuits(String more) {
        return admin().get("/circuits?dependency=" + dependency + more).then().statusCode(200);
    }

    /** Two instances' reports do not arrive at the same instant, so their half minutes do not quite coincide. */
    private static Matcher<Double> about(double rate) {
        return closeTo(rate, rate / 10);
    }
}
