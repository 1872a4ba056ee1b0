package dev.fusebox.controlplane.delivery.divergence;

import static dev.fusebox.controlplane.Api.AGENT_TOKEN;
import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unconfirmed;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.Approvals;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Agents that come with a revision from a history that this database does not have. Real restores are tested end to end. */
@QuarkusTest
class DivergenceTest {
    private final String service = unique("service");
    private final String edited = unique("edited");
    private final String lost = unique("lost");
    private final String deleted = unique("deleted");
    private final String heldOverride = UUID.randomUUID().toString();
    private final List<FakeAgent> agents = new ArrayList<>();

    @Inject
    Sql sql;

    private String releasedBefore;
    private Snapshot foreign;

    /** Since the backup, one policy was edited, one made and one deleted, one override was released and one started. */
    @BeforeEach
    void restore() {
        admin().body(json("{'endpoint': 'edited', 'service': '%s', 'description': 'kept', 'owner': 'cards'}", service))
                .put("/policies/" + edited);
        admin().body(json("{'endpoint': 'deleted', 'service': '%s'}", service)).put("/policies/" + deleted);
        releasedBefore = start("force-open", "old/*").path("id");
        foreign = Snapshot.newBuilder()
                .setRevision(1)
                .setRevisionId(UUID.randomUUID().toString())
                .setRevisionTimeMs(System.currentTimeMillis() + 1)
                .addPolicies(held(edited, "edited"))
                .addPolicies(held(lost, "lost"))
                .addOverrides(OverrideOrder.newBuilder()
                        .setId(heldOverride)
                        .setAction("force-open")
                        .setEndpoint("payments/*")
                        .setService(service)
                        .setPercent(100))
                .build();
    }

    @AfterEach
    void endTheDivergence() {
        agents.forEach(FakeAgent::close);
        admin().post("/divergence/declaration").then().statusCode(204);
    }

    @Test
    void itGetsNoSnapshotButNewOverridesAndReleases() throws InterruptedException {
        FakeAgent agent = uploading(foreign);
        list("/agents", service).body("items.status", contains("diverged"));
        admin().get("/fleet").then().body("instances.diverged", equalTo(1));
        int edit = savePolicy(unique("policy"), service, 10);

        int override = start("force-close", "payments/*").path("revision");
        Diverged changes = nextDiverged(agent, sent -> sent.getOverridesCount() > 0);
        agent.send(AgentMessage.newBuilder().setApplied(holding(foreign).setDivergedRevision(changes.getRevision())));

        assertThat(changes.getOverridesList())
                .extracting(OverrideOrder::getAction)
                .containsExactly("force-close");
        assertThat(changes.getOverrides(0).getCreatedRevision()).isGreaterThan(foreign.getRevision());
        eventually(() -> admin().queryParam("revision", edit, override)
                .get("/rollouts")
                .then()
                .body("items.applied", contains(0, 1)));

        list("/overrides", service).body("items.findAll { it.held }.id", contains(heldOverride));
        assertProblem(admin().body(json("{'ttl': '1h'}")).patch("/overrides/" + heldOverride), 409, null, "diverged");
        admin().delete("/overrides/" + heldOverride).then().statusCode(200);
        nextDiverged(agent, sent -> sent.getReleasedOverrideIdsList().contains(heldOverride));
        list("/overrides", service).body("items.id", not(hasItem(heldOverride)));
    }

    @Test
    void aNewInstanceGetsTheDatabasesSnapshotAndNothingThatAnAgentUploaded() throws InterruptedException {
        uploading(foreign);

        Snapshot sent = connect(hello(service, "new")).nextSnapshot();

        assertThat(sent.getOverridesList()).extracting(OverrideOrder::getId).containsExactly(releasedBefore);
        assertThat(sent.getPoliciesList())
                .extracting(policy -> policy.getName())
                .containsExactly(deleted, edited);
    }

    @Test
    void adoptingAndDeclaringBringsItBackToWhatItHeld() throws InterruptedException {
        FakeAgent agent = uploading(foreign);
        admin().get("/divergence")
                .then()
                .body("policies.name", contains(deleted, edited, lost))
                .body("policies.accordingTo", contains(service, service, service))
                .body("overrides.id", containsInAnyOrder(heldOverride, releasedBefore));
        assertThat(admin().get("/divergence/policies").asString())
                .contains(lost, "kept")
                .doesNotContain(deleted);

        admin().post("/divergence/adoption").then().statusCode(204);
        admin().get("/divergence").then().body("policies", empty(), "overrides", empty());
        admin().post("/divergence/declaration");
        Snapshot sent = agent.nextSnapshot();
        agent.acknowledge(sent);

        assertThat(sent.getPoliciesList())
                .extracting(policy -> policy.getDefinition())
                .containsExactly(
                        foreign.getPolicies(0).getDefinition(),
                        foreign.getPolicies(1).getDefinition());
        assertThat(sent.getOverridesList()).extracting(OverrideOrder::getId).containsExactly(heldOverride);
        admin().get("/policies/" + edited).then().body("description", equalTo("kept"), "version", equalTo(2));
        eventually(() -> list("/agents", service).body("items.status", contains("in-sync")));
    }

    @Test
    void aCanaryFromTheBackupEndsWithTheDeclaration() throws InterruptedException {
        admin().body(json(
                        "{'mode': 'canary', 'percent': 50, 'policy': {'name': '%s', 'endpoint': 'edited', 'service': '%s', 'breaker': {}}}",
                        edited, service))
                .post("/candidates")
                .then()
                .statusCode(201);
        uploading(foreign);

        admin().post("/divergence/declaration");

        admin().get("/comparisons/" + edited).then().statusCode(404);
    }

    @Test
    void anEditMadeSinceTheDivergenceIsNotAdoptedOver() throws InterruptedException {
        uploading(foreign);
        savePolicy(edited, service, 77);

        admin().post("/divergence/adoption").then().statusCode(204);

        admin().get("/policies/" + edited).then().body("breaker.failureRatePercent", equalTo(77));
    }

    @Test
    void aDeclarationCoversAnAgentThatReturnsLaterButNotALaterRestore() throws InterruptedException {
        eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(foreign.getRevisionTimeMs()));
        admin().post("/divergence/declaration");
        Snapshot later = foreign.toBuilder()
                .setRevisionTimeMs(System.currentTimeMillis() + 1)
                .build();

        assertThat(connect(hello(service, "late").setHolding(holding(foreign)))
                        .nextSnapshot()
                        .getOverridesList())
                .extracting(OverrideOrder::getId)
                .contains(releasedBefore);
        assertThat(firstOrder(connect(hello(service, "ahead").setHolding(holding(later))))
                        .hasDiverged())
                .isTrue();
    }

    @Test
    void anUploadCannotBringInAnotherServicesPolicy() throws InterruptedException {
        Policy theirs =
                Policy.builder(unique("theirs"), "e").service(unique("other")).build();

        uploading(foreign.toBuilder()
                .addPolicies(PolicyMessages.toMessage(new VersionedPolicy(theirs, 1)))
                .build());

        admin().get("/divergence").then().body("policies.name", contains(deleted, edited, lost));
    }

    @Test
    void aReleaseMadeBeforeTheAgentCameBackReachesItToo() throws InterruptedException {
        eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(foreign.getRevisionTimeMs()));
        admin().delete("/overrides/" + releasedBefore).then().statusCode(200);

        FakeAgent agent = connect(hello(service, "1").setHolding(holding(foreign)));

        assertThat(nextDiverged(agent, Diverged::getSendSnapshot).getReleasedOverrideIdsList())
                .contains(releasedBefore);
    }

    @Test
    void anOverrideThatIsShortenedEndsForThemToo() throws InterruptedException {
        FakeAgent agent = uploading(foreign);

        admin().body(json("{'ttl': '1s'}"))
                .patch("/overrides/" + releasedBefore)
                .then()
                .statusCode(200);

        nextDiverged(agent, sent -> sent.getReleasedOverrideIdsList().contains(releasedBefore));
    }

    @Test
    void anUploadCannotListOverridesWithoutEnd() throws InterruptedException {
        Snapshot.Builder swollen = foreign.toBuilder();
        while (swollen.getOverridesCount() < 1500) {
            swollen.addOverrides(
                    foreign.getOverrides(0).toBuilder().setId(UUID.randomUUID().toString()));
        }

        uploading(swollen.build());

        assertThat(sql.query(Map.class, "select id from held_override")).hasSize(1000);
    }

    @Test
    void anAgentThatOnlyEverMetAnEmptyDatabaseHasNothingToKeep() throws InterruptedException {
        Applied.Builder empty = holding(foreign).setRevision(0);

        assertThat(firstOrder(connect(hello(service, "1").setHolding(empty))).hasSnapshot())
                .isTrue();
    }

    @Test
    void aLaterSnapshotCorrectsAnAdoption() throws InterruptedException {
        uploading(foreign.toBuilder()
                .removePolicies(1)
                .setPolicies(0, held(edited, "stale"))
                .build());
        admin().post("/divergence/adoption").then().statusCode(204);

        uploading(foreign.toBuilder().setRevision(2).setRevisionId("later").build());

        eventually(() -> admin().get("/divergence").then().body("policies.name", contains(edited, lost)));
    }

    @Test
    void aLimitedTokenSpeaksForTheWholeFleetOnlyWhenAcceptedByName() throws InterruptedException {
        String fleetWide = unique("fleet-wide");
        Policy policy = Policy.builder(fleetWide, fleetWide).build();
        uploading(
                foreign.toBuilder()
                        .addPolicies(PolicyMessages.toMessage(new VersionedPolicy(policy, 1)))
                        .build(),
                newToken("agent", service));

        admin().get("/divergence")
                .then()
                .body("policies.name", contains(deleted, edited, lost), "notAccepted", contains(service));
        admin().get("/divergence?accept=" + service)
                .then()
                .body("policies.name", hasItem(fleetWide), "notAccepted", empty());
        admin().post("/divergence/adoption").then().statusCode(204);

        admin().get("/policies/" + fleetWide).then().statusCode(404);
        assertThat(unconfirmed().post("/divergence/declaration").<List<String>>path("risks"))
                .anyMatch(risk -> risk.startsWith("What " + service + " holds for the whole fleet"));
    }

    @Test
    void onlyWhatWasReviewedIsAdopted() throws InterruptedException {
        uploading(foreign.toBuilder().removePolicies(1).build());
        String reviewId = admin().get("/divergence").path("reviewId");
        uploading(foreign.toBuilder().setRevision(2).setRevisionId("later").build());
        eventually(() -> admin().get("/divergence").then().body("policies.name", hasItem(lost)));

        assertProblem(unconfirmed().post("/divergence/adoption?reviewId=" + reviewId), 409, "reviewId", "changed");
        unconfirmed().post("/divergence/adoption").then().statusCode(409).body("field", equalTo("confirm"));
        admin().get("/policies/" + lost).then().statusCode(404);

        String again = admin().get("/divergence").path("reviewId");
        unconfirmed().post("/divergence/adoption?reviewId=" + again).then().statusCode(204);
        admin().get("/policies/" + lost).then().statusCode(200);
    }

    @Test
    void aServiceThatIsAwayIsNamedAndWhatItLosesLaterCanBeApplied() throws InterruptedException {
        admin().get("/divergence").then().body("progress.uncompared", hasItem(service));
        unconfirmed().post("/divergence/declaration").then().statusCode(409);
        eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(foreign.getRevisionTimeMs()));
        admin().post("/divergence/declaration").then().statusCode(204);

        FakeAgent agent = uploading(foreign, newToken("agent", service));

        assertThat(agent.nextSnapshot().getOverridesList())
                .extracting(OverrideOrder::getId)
                .doesNotContain(heldOverride);
        admin().get("/divergence/progress").then().body("late", contains(service), "diverged", equalTo(false));
        admin().get("/events?type=changes-lost&service=" + service)
                .then()
                .body("items.reason", contains(containsString("policy " + lost)));
        admin().post("/divergence/adoption").then().statusCode(204);
        admin().get("/policies/" + lost).then().statusCode(200);
        list("/overrides", service).body("items.id", hasItem(heldOverride));
    }

    @Test
    void overridesKeepTheRankThatTheAgentsGiveThem() throws InterruptedException {
        String older = "ffffffff" + heldOverride.substring(8);
        OverrideOrder stop =
                foreign.getOverrides(0).toBuilder().setCreatedRevision(9).build();
        String backedUp = start("force-close", "payments/*").path("id");
        FakeAgent agent = uploading(foreign.toBuilder()
                .setOverrides(0, stop)
                .addOverrides(
                        stop.toBuilder().setId(older).setAction("force-close").setCreatedRevision(8))
                .build());
        list("/overrides", service)
                .body("items.findAll { it.standing.state == 'outranked' }.id", containsInAnyOrder(older, backedUp));
        String since = start("force-close", "payments/*").path("id");

        admin().post("/divergence/adoption").then().statusCode(204);
        admin().post("/divergence/declaration");

        assertThat(agent.nextSnapshot().getOverridesList().stream()
                        .sorted(Comparator.comparing(OverrideOrder::getCreatedRevision)))
                .extracting(OverrideOrder::getId)
                .containsExactly(older, heldOverride, since);
    }

    @Test
    void aPartThatTheAgentsWereNeverSentIsNoDifference() throws InterruptedException {
        admin().body(json(
                        "{'endpoint': 'edited', 'service': '%s', 'bulkhead': {'maxConcurrent': 7}, 'retry': {}}",
                        service))
                .put("/policies/" + edited);

        uploading(foreign.toBuilder()
                .setPolicies(0, held(edited, "edited").toBuilder().addLeftOut("retry"))
                .build());

        admin().get("/divergence").then().body("policies.name", contains(deleted, lost));
    }

    @Test
    void anOlderAgentDoesNotUndoThePartThatANewerOneHolds() throws InterruptedException {
        Policy whole = Policy.fromMap(Map.of("name", lost, "endpoint", lost, "timeout", Map.of(), "retry", Map.of()));
        var reduced = PolicyMessages.toMessage(Capabilities.without(whole.toMap(), List.of("retry")), 1).toBuilder()
                .addLeftOut("retry");
        uploading(foreign.toBuilder()
                .setPolicies(1, PolicyMessages.toMessage(whole.toMap(), 1))
                .build());
        String older = service + "-older";
        FakeAgent agent = connect(hello(older, "1").setHolding(holding(foreign)));
        nextDiverged(agent, Diverged::getSendSnapshot);

        agent.send(AgentMessage.newBuilder()
                .setHeld(foreign.toBuilder().clearPolicies().addPolicies(reduced)));

        eventually(() -> admin().get("/divergence").then().body("services", hasItem(older)));
        assertThat(admin().get("/divergence/policies").asString())
                .containsPattern(lost + "\\s+timeout: \\{}\\s+retry:");
    }

    @Test
    void whatWasLostIsQuestionedOnceNobodyRunsIt() throws InterruptedException {
        eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(foreign.getRevisionTimeMs()));
        admin().post("/divergence/declaration").then().statusCode(204);
        uploading(foreign.toBuilder()
                .setOverrides(0, foreign.getOverrides(0).toBuilder().setEndpoint("*"))
                .build());
        String reviewId = admin().get("/divergence").path("reviewId");

        unconfirmed()
                .post("/divergence/adoption?reviewId=" + reviewId)
                .then()
                .statusCode(409)
                .body("risks", not(empty()));
        admin().get("/policies/" + lost).then().statusCode(404);
    }

    @Test
    void anAdoptionOfAPolicyForEveryServiceWaitsForASecondPerson() throws InterruptedException {
        String author = newToken("admin");
        String second = newToken("admin");
        uploading(foreign.toBuilder()
                .setPolicies(1, PolicyMessages.toMessage(Map.of("name", lost, "endpoint", lost), 1))
                .build());
        Approvals.require(true);

        int number = Approvals.waiting(bearer(author).post("/divergence/adoption"));
        admin().get("/policies/" + lost).then().statusCode(404);
        assertThat(admin().get("/change-requests/" + number).<String>path("request.summary"))
                .containsPattern("This also .*starts force-open on \\S+ in " + service);
        bearer(newToken("operator"))
                .post("/change-requests/" + number + "/approval")
                .then()
                .statusCode(403);
        bearer(second).post("/change-requests/" + number + "/approval").then().statusCode(200);

        Approvals.require(false);
        list("/overrides", service).body("items.findAll { !it.held }.id", contains(heldOverride));
        admin().delete("/policies/" + lost).then().statusCode(200);
    }

    @Test
    void aWriteThatIsLostUnderARunningServerLocksNobodyOut() throws InterruptedException {
        String operator = newToken("operator");

        uploading(foreign.toBuilder()
                .setRevisionTimeMs(System.currentTimeMillis() + 1)
                .build());

        assertThat(sql.query(Map.class, "select name from token where confirmed_at is null"))
                .isEmpty();
        bearer(operator)
                .body(json("{'endpoint': 'a', 'service': '%s'}", service))
                .post("/resets")
                .then()
                .statusCode(200);
    }

    private FakeAgent uploading(Snapshot held) throws InterruptedException {
        return uploading(held, AGENT_TOKEN);
    }

    private FakeAgent uploading(Snapshot held, String token) throws InterruptedException {
        FakeAgent agent = new FakeAgent(token, hello(service, "1").setHolding(holding(held)));
        agents.add(agent);
        nextDiverged(agent, Diverged::getSendSnapshot);
        agent.send(AgentMessage.newBuilder().setHeld(held));
        eventually(() -> admin().get("/divergence").then().body("services", hasItem(service)));
        return agent;
    }

    private static Diverged nextDiverged(FakeAgent agent, Predicate<Diverged> wanted) throws InterruptedException {
        ServerMessage order = agent.next(
                message -> message.hasSnapshot() || (message.hasDiverged() && wanted.test(message.getDiverged())));
        assertThat(order.hasSnapshot()).as("a snapshot was sent").isFalse();
        return order.getDiverged();
    }

    private static ServerMessage firstOrder(FakeAgent agent) throws InterruptedException {
        return agent.next(message -> message.hasSnapshot() || message.hasDiverged());
    }

    private FakeAgent connect(Hello.Builder hello) {
        agents.add(new FakeAgent(hello));
        return agents.get(agents.size() - 1);
    }

    private Response start(String action, String endpoint) {
        return admin().body(Map.of("action", action, "endpoint", endpoint, "service", service, "reason", "r"))
                .post("/overrides?confirm=true");
    }

    private dev.fusebox.protocol.v1.Policy held(String name, String endpoint) {
        Policy policy = Policy.builder(name, endpoint)
                .service(service)
                .bulkhead(BulkheadPolicy.builder(7).build())
                .build();
        return PolicyMessages.toMessage(new VersionedPolicy(policy, 5));
    }

    private static Applied.Builder holding(Snapshot snapshot) {
        return Applied.newBuilder()
                .setRevision(snapshot.getRevision())
                .setRevisionId(snapshot.getRevisionId())
                .setRevisionTimeMs(snapshot.getRevisionTimeMs());
    }
}
