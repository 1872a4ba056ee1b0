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

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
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
