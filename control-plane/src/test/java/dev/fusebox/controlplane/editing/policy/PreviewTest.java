package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PreviewTest {
    private final String service = unique("shop");

    @Inject
    Sql sql;

    @Test
    void anEditSinceThePreviewSavesNothingAndGivesTheNewPlan() {
        savePolicy(service, service, 10);
        String planId = diff(70).path("planId");
        savePolicy(service, service, 20);

        Response stale = apply(70, planId);

        assertProblem(stale, 409, "planId", "Nothing was saved");
        stale.then().body("plan.changes.before.breaker.failureRatePercent", contains(20));
        list("/policies", service).body("items.version", contains(2));
        apply(70, stale.path("plan.planId")).then().statusCode(200);
        list("/policies", service).body("items.breaker.failureRatePercent", contains(70));
    }

    @Test
    void aCanaryThatThePreviewDidNotShowIsNotEnded() {
        savePolicy(service, service, 10);
        String planId = diff(70).path("planId");
        admin().body(Map.of("mode", "canary", "percent", 10, "policy", policy(30)))
                .post("/candidates")
                .then()
                .statusCode(201);

        Response stale = apply(70, planId);

        stale.then().statusCode(409).body("plan.changes.ends.mode", contains("canary"));
        apply(70, stale.path("plan.planId")).then().body("changes[0].ends.version", equalTo(2));
    }

    @Test
    void aPreviewHoldsForItsOwnItemsWhateverElseChanges() {
        String planId = diff(70).path("planId");
        String other = unique("other");
        savePolicy(other, other, 10);

        assertProblem(apply(80, planId), 409, "planId", "Nothing was saved");
        apply(70, planId).then().statusCode(200);
    }

    /** The shared database may have seen other applies, so the edit is dated before them all. */
    @Test
    void anEditFromBeforeTheFirstApplyIsNotOverwritten() {
        savePolicy(service, service, 10);
        sql.update("update policy_version set revision = 0 where name = ?", service);

        assertProblem(admin().body(Map.of("items", List.of(policy(70)))).post("/applies"), 409, "overwrite", service);
    }

    private Map<String, Object> policy(int percent) {
        return Map.of(
                "name",
                service,
                "endpoint",
                "payments/*",
                "service",
                service,
                "breaker",
                Map.of("failureRatePercent", percent));
    }

    private Response diff(int percent) {
        return admin().body(Map.of("items", List.of(policy(percent)))).post("/diffs");
    }

    private Response apply(int percent, String planId) {
        return admin().body(Map.of("items", List.of(policy(percent)), "byHand", true, "planId", planId))
                .post("/applies");
    }
}
