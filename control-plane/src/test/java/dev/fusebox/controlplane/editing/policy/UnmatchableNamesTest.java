package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UnmatchableNamesTest {
    private final String name = unique("policy");
    private final String service = unique("service");

    @Inject
    Sql sql;

    @Test
    void theyAreRefusedWithTheirCause() {
        Map<String, Object> policy = Map.of("name", name, "endpoint", "pay*/charge");

        assertProblem(admin().body(policy).put("/policies/" + name), 400, "endpoint", "* only at its end");
        assertProblem(
                admin().body(Map.of("items", List.of(policy))).post("/applies"), 400, "items[0].endpoint", "* only");
        assertProblem(forceOpen("payments/charge\u00A0"), 400, "endpoint", "U+00A0");
        assertProblem(
                admin().body(Map.of("endpoint", "*", "service", "*-eu")).post("/resets"), 400, "service", "exact");
    }

    @Test
    void aPolicyThatWasSavedWithThemIsShownDeliveredCorrectedAndDeleted() throws InterruptedException {
        savePolicy(name, service, 50);
        sql.update("""
                update policy_version
                set definition = definition || '{"endpoint": "*/charge", "breaker": {"recordExceptions": ["IOException"]}}'
                where name = ?""", name);

        admin().get("/policies/" + name).then().statusCode(200).body("endpoint", equalTo("*/charge"));
        savePolicy(name, service, 60);
        admin().get("/policies/" + name + "/history")
                .then()
                .body("items.policy.endpoint", contains("payments/*", "*/charge"));
        int revision = admin().post("/policies/" + name + "/rollback")
                .then()
                .statusCode(200)
                .extract()
                .path("revision");
        try (FakeAgent agent = new FakeAgent(FakeAgent.hello(service, "one"))) {
            Snapshot snapshot = agent.next(message -> message.getSnapshot().getRevision() >= revision)
                    .getSnapshot();
            assertThat(snapshot.getPoliciesList())
                    .filteredOn(message -> message.getName().equals(name))
                    .extracting(message ->
                            PolicyMessages.fromMessage(message).policy().endpoint())
                    .containsExactly("*/charge");
        }
        admin().delete("/policies/" + name).then().statusCode(200);
    }

    @Test
    void aCircuitThatReallyHasSuchANameCanBeForcedOpen() throws InterruptedException {
        String endpoint = "search/GET /logs-*/{id}";
        try (FakeAgent agent = new FakeAgent(FakeAgent.hello(service, "one"))) {
            agent.nextSnapshot();
            assertProblem(forceOpen(endpoint), 400, "endpoint", "* only at its end");

            agent.report(endpoint, BreakerState.BREAKER_STATE_CLOSED);

            eventually(() -> forceOpen(endpoint).then().statusCode(201));
        }
    }

    private Response forceOpen(String endpoint) {
        return admin().body(Map.of("action", "force-open", "endpoint", endpoint, "service", service, "reason", "Drill"))
                .post("/overrides");
    }
}
