package dev.fusebox.controlplane.tuning.candidate;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.PastTraffic;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Traffic;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CandidateTest {
    private static final String CANARY = "'mode': 'canary', 'percent': 10";

    private final String service = unique("service");
    private final String name = unique("policy");

    @Inject
    Candidates candidates;

    @Inject
    Sql sql;

    @Inject
    PastTraffic past;

    @BeforeEach
    void saveTheLiveVersion() {
        savePolicy(name, service, 50);
    }

    @AfterEach
    void end() {
        admin().delete("/candidates/" + name);
    }

    @Test
    void aShadowBecomesACanaryReachesTheAgentsAndIsPromotedUnderItsVersion() throws InterruptedException {
        start("'mode': 'shadow'", 30).then().statusCode(201).body("version", equalTo(2));
        admin().body(json("{'percent': 25, 'labels': {'zone': 'east'}}"))
                .patch("/candidates/" + name)
                .then()
                .statusCode(200);
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            var sent = agent.next(message -> message.getSnapshot().getCandidatesList().stream()
                    .anyMatch(one -> one.getMode().equals("canary")));
            assertThat(sent.getSnapshot().getCandidates(0).getPercent()).isEqualTo(25);
            assertThat(sent.getSnapshot().getCandidates(0).getLabelsMap()).containsEntry("zone", "east");
        }
        admin().get("/comparisons/" + name).then().body("judgement", equalTo("too-thin"));

        admin().post("/candidates/" + name + "/promotion").then().statusCode(200);

        admin().get("/policies/" + name).then().body("version", equalTo(2), "breaker.failureRatePercent", equalTo(30));
        list("/events", service)
                .body(
                        "items.type",
                        contains(
                                "canary-promoted",
                                "policy-updated",
                                "canary-started",
                                "shadow-started",
                                "policy-created"));
    }

    @Test
    void anEditEndsTheCanaryAndNeverTakesItsVersion() {
        start(CANARY, 30);

        savePolicy(name, service, 40);

        admin().get("/comparisons/" + name).then().statusCode(404);
        admin().get("/policies/" + name + "/history").then().body("items.version", contains(3, 1));
        admin().post("/policies/" + name + "/rollback").then().body("breaker.failureRatePercent", equalTo(50));
    }

    @Test
    void aNewPolicyStartsAsACanaryAndNeverUsesAVersionTwice() throws InterruptedException {
        admin().delete("/policies/" + name).then().body("version", equalTo(2));
        start(CANARY + ", 'basedOn': 0", 30)
                .then()
                .statusCode(201)
                .body("version", equalTo(3), "newPolicy", equalTo(true));
        admin().delete("/candidates/" + name).then().statusCode(200);
        start(CANARY, 20).then().body("version", equalTo(4));

        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            var sent = agent.next(message -> message.getSnapshot().getCandidatesList().stream()
                    .anyMatch(one -> one.getPolicy().getVersion() == 4));
            assertThat(sent.getSnapshot().getPoliciesList())
                    .noneMatch(policy -> policy.getName().equals(name));
        }
        admin().get("/policies/" + name).then().statusCode(404);
        admin().post("/candidates/" + name + "/promotion").then().statusCode(200);

        admin().get("/policies/" + name).then().body("version", equalTo(4), "breaker.failureRatePercent", equalTo(20));
    }

    @Test
    void aNewPolicysCanaryIsComparedWithTheCallsUnderOtherPolicies() {
        String fresh = name + "-new";
        String endpoint = "payments/charge";
        Map<String, Object> draft =
                Map.of("name", fresh, "endpoint", endpoint, "service", service, "timeout", Map.of("perAttempt", "1s"));
        admin().body(Map.of("mode", "canary", "percent", 10, "policy", draft))
                .post("/candidates")
                .then()
                .statusCode(201);
        sql.update("update candidate set since = since - interval '5 minutes' where name = ?", fresh);

        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(endpoint, BreakerState.BREAKER_STATE_CLOSED);
            agent.send(AgentMessage.newBuilder()
                    .setReport(Report.newBuilder()
                            .setIntervalMs(5000)
                            .addEndpoints(
                                    Traffic.newBuilder().setEndpoint(endpoint).setSuccesses(70))));
            past.add(
                    new CircuitName(service, endpoint),
                    fresh,
                    PastTraffic.singleCalls(3, Duration.ofSeconds(5), Counter.FAILURES),
                    Instant.now());

            eventually(() -> admin().get("/comparisons/" + fresh)
                    .then()
                    .body("live.calls", equalTo(70), "canary.calls", equalTo(3)));
        } finally {
            admin().delete("/candidates/" + fresh);
        }
    }

    @Test
    void aNewPolicysCanaryKeepsItsNameFromOtherTeamsAndEndsWhenItsCallsGetAPolicy() {
        assertProblem(start(CANARY + ", 'basedOn': 0", 30), 412, "basedOn", "version 1");
        admin().delete("/policies/" + name);
        assertProblem(start("'mode': 'shadow'", 30), 404, null, "as a canary");
        start(CANARY, 30).then().statusCode(201);

        assertProblem(
                bearer(newToken("operator", "another"))
                        .body(json("{'endpoint': 'a', 'service': 'another'}"))
                        .put("/policies/" + name),
                409,
                "name",
                "taken by a canary");
        savePolicy(name + "-rival", service, 40);

        list("/events", service).body("items.reason", hasItem("Another policy was saved for its calls"));
        assertProblem(start(CANARY, 30), 409, "endpoint", "already has policy");
    }

    @Test
    void twoThatJudgeItAtOnceAbortItOnce() {
        start(CANARY, 30);
        Candidate judged = candidates.named(name);

        CompletableFuture<Void> second = QuarkusTransaction.requiringNew().call(() -> {
            candidates.abortByItself(judged, "Worse");
            CompletableFuture<Void> waiting =
                    CompletableFuture.runAsync(() -> candidates.abortByItself(judged, "Worse"));
            eventually(() -> assertThat(sql.query(Map.class, "select pid from pg_locks where not granted"))
                    .isNotEmpty());
            return waiting;
        });
        second.join();

        list("/events", service).body("items.type", contains("canary-aborted", "canary-started", "policy-created"));
    }

    @Test
    void whatCannotBeTriedIsRefusedWithItsCause() {
        assertProblem(start("'mode': 'canary'", 30), 400, "percent", "which instances");
        assertProblem(start("'mode': 'shadow', 'percent': 5", 30), 400, "mode", "must be canary");
        assertProblem(start(CANARY, 50), 400, "policy", "same as the saved one");
        assertProblem(start(CANARY + ", 'basedOn': 7", 30), 412, "basedOn", "version 1");
        start(CANARY, 30);
        assertProblem(start(CANARY, 20), 409, null, "has a canary on these calls already");
        assertProblem(admin().post("/candidates/" + name + "/promotion?version=9"), 412, "version", "version 2");
        assertProblem(
                admin().body(json("{'percent': 5}")).patch("/candidates/" + name + "?version=9"),
                412,
                "version",
                "version 2");
        admin().body(json("{'percent': 100, 'labels': {'zone': 'east'}}")).patch("/candidates/" + name);
        assertProblem(
                admin().body(json("{'labels': {}}")).patch("/candidates/" + name), 400, "percent", "which instances");
        bearer(newToken("operator", "another"))
                .delete("/candidates/" + name)
                .then()
                .statusCode(403);
    }

    private Response start(String options, int threshold) {
        return admin().body(json(
                        "{" + options
                                + ", 'policy': {'name': '%s', 'endpoint': 'payments/*', 'service': '%s', 'breaker': {'failureRatePercent': %s}}}",
                        name,
                        service,
                        threshold))
                .post("/candidates");
    }
}
