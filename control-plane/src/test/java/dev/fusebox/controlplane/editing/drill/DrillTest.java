package dev.fusebox.controlplane.editing.drill;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItems;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.reporting.circuit.CircuitCounts;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.LatestCalls;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.protocol.v1.AdaptiveLimit;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.DrillCounts;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.LimitChange;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Traffic;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class DrillTest {
    private final String service = unique("service");
    private final String endpoint = unique("dependency") + "/call";
    private final CircuitName circuit = new CircuitName(service, endpoint);

    @Inject
    TrafficHistory history;

    @Inject
    LatestCalls latest;

    @Inject
    CircuitCounts counts;

    @AfterEach
    void endAll() {
        admin().delete("/drills");
    }

    @ParameterizedTest
    @CsvSource({
        "inject-delay, ttl, 1m, delay",
        "inject-failure, ttl, unlimited, ttl",
        "inject-failure, percent, 101, percent",
        "inject-failure, delay, 1s, delay",
        "inject-delay, delay, 11m, delay"
    })
    void aBadDrillIsRefusedByName(String action, String field, String value, String atFault) {
        start(action, Map.of(field, field.equals("percent") ? Integer.valueOf(value) : value))
                .then()
                .statusCode(400)
                .body("field", equalTo(atFault));
    }

    @Test
    void aDrillReachesTheAgentWithItsDelayAndCannotBeMadeEndless() throws Exception {
        String id = start("inject-delay", Map.of("delay", "2s", "percent", 10)).path("id");
        admin().body(Map.of("delay", "3s")).patch("/overrides/" + id).then().body("delayMillis", equalTo(3000));

        admin().body(Map.of("ttl", "unlimited"))
                .patch("/overrides/" + id)
                .then()
                .statusCode(400);
        try (FakeAgent agent = new FakeAgent(hello(service, "one"))) {
            agent.next(message -> message.getSnapshot().getOverridesList().stream()
                    .anyMatch(
                            order -> order.getId().equals(id) && order.getDelayMs() == 3000 && order.hasExpiresAtMs()));
        }
        admin().get("/drills/" + id).then().body("delayMillis", equalTo(3000), "active", equalTo(true));
    }

    @Test
    void resultsAreCountedOnceOutlastTheDrillAndAreKeptFromAdviceAndAlarms() {
        String id = start("inject-failure", Map.of()).path("id");
        DrillCounts hits = DrillCounts.newBuilder()
                .setCalls(10)
                .setFailed(8)
                .setFallbacks(7)
                .build();
        AgentMessage.Builder report = report(Traffic.newBuilder()
                .setSuccesses(2)
                .setFailures(9)
                .setDrillAttempts(10)
                .setDrillFailures(8)
                .putDrills(id, hits)
                .putDrills("no such drill", hits));
        try (FakeAgent agent = new FakeAgent(hello(service, "one"))) {
            agent.report(EndpointState.newBuilder()
                    .setEndpoint(endpoint)
                    .setState(BreakerState.BREAKER_STATE_OPEN)
                    .setDrill(true));
            agent.send(report);
            agent.send(report);
            eventually(() -> admin().get("/drills/" + id)
                    .then()
                    .body("calls", equalTo(10), "failed", equalTo(8), "fallbacks", equalTo(7)));
            eventually(() -> admin().get("/circuits?service=" + service)
                    .then()
                    .body("items.state", contains("open"), "items.drill", contains(true)));

            assertThat(counts.withoutDrills())
                    .filteredOn(one -> one.name().equals(circuit))
                    .singleElement()
                    .matches(one -> one.instances().open() == 0);
            agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
        }
        admin().delete("/overrides/" + id);

        admin().get("/drills?service=" + service + "&endpoint=" + endpoint)
                .then()
                .body("items.active", contains(false), "items.calls", contains(10));
        admin().get("/drills/" + id + "/results").then().body("items.endpoint", contains(endpoint));
        assertThat(history.rows(
                        List.of(circuit), Instant.now().minusSeconds(600), Duration.ofHours(1), Duration.ofHours(1)))
                .isEmpty();
        assertThat(history.rowsLessDrills(
                                List.of(circuit),
                                Instant.now().minusSeconds(600),
                                Duration.ofHours(1),
                                Duration.ofHours(1))
                        .get(circuit))
                .singleElement()
                .matches(row -> row.merged().traffic().calls() == 3);
        assertThat(latest.of(List.of(circuit)).get(circuit))
                .singleElement()
                .extracting(CallSlice::calls, CallSlice::failures)
                .containsExactly(3L, 1L);
    }

    @Test
    void oneRequestEndsAllDrillsAndNoOtherOverride() {
        String first = start("inject-failure", Map.of()).path("id");
        String second = start("inject-delay", Map.of("delay", "1s")).path("id");
        String ban = start("no-retries", Map.of()).path("id");

        Response ended = admin().delete("/drills");

        ended.then().body("ended.id", hasItems(first, second), "left", empty());
        admin().get("/rollouts?revision=" + ended.path("revision")).then().body("items.size()", equalTo(1));
        admin().get("/overrides?service=" + service).then().body("items.id", contains(ban));
        admin().delete("/overrides/" + ban);
    }

    @Test
    void aDrillIsFoundByItsIdInEitherCaseAndByNothingElse() {
        String id = start("inject-failure", Map.of()).path("id");

        admin().get("/drills/" + id.toUpperCase(Locale.ROOT)).then().body("id", equalTo(id));
        admin().get("/drills/" + UUID.randomUUID()).then().statusCode(404);
        admin().get("/drills/no-id").then().statusCode(404);
    }

    @Test
    void aForceOpenRanksAboveADrill() {
        String stop = start("force-open", Map.of()).path("id");

        start("inject-failure", Map.of())
                .then()
                .body("standing.state", equalTo("outranked"), "standing.detail", containsString("force-open"));
        admin().delete("/overrides/" + stop);
    }

    @Test
    void theChartsHaveAnAdaptiveLimitAndItsLastMove() {
        try (FakeAgent agent = new FakeAgent(hello(service, "one"))) {
            agent.send(report(Traffic.newBuilder()
                    .setSuccesses(50)
                    .setAdaptiveLimit(AdaptiveLimit.newBuilder()
                            .setLimit(14)
                            .setBaselineNanos(100_000_000)
                            .setLastChange(LimitChange.newBuilder()
                                    .setCause("queueing")
                                    .setFrom(200)
                                    .setTo(14)))));
            agent.send(AgentMessage.newBuilder()
                    .setReport(Report.newBuilder()
                            .setNumber(2)
                            .setIntervalMs(1000)
                            .addEndpoints(
                                    Traffic.newBuilder().setEndpoint(endpoint).setSuccesses(1))));

            eventually(() -> admin().get("/traffic?service=" + service + "&endpoint=" + endpoint)
                    .then()
                    .body(
                            "points.lowestLimit",
                            hasItems(14),
                            "lastLimitChange.cause",
                            equalTo("queueing"),
                            "lastLimitChange.instance",
                            equalTo("one")));
        }
    }

    private AgentMessage.Builder report(Traffic.Builder traffic) {
        return AgentMessage.newBuilder()
                .setReport(Report.newBuilder()
                        .setNumber(1)
                        .setAgeMs(10_000)
                        .setIntervalMs(5000)
                        .addEndpoints(traffic.setEndpoint(endpoint)));
    }

    private Response start(String action, Map<String, Object> more) {
        Map<String, Object> body =
                new HashMap<>(Map.of("action", action, "endpoint", endpoint, "service", service, "reason", "Test"));
        body.putAll(more);
        return admin().body(body).post("/overrides");
    }
}
