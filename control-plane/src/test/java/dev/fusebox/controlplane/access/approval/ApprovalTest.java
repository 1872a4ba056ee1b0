package dev.fusebox.controlplane.access.approval;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.Approvals.waiting;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.Approvals;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.access.token.DatabaseRestored;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Goodbye;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ApprovalTest {
    private final String name = unique("policy");
    private final String authorName = unique("author");
    private String author;
    private String second;

    @Inject
    Sql sql;

    @Inject
    ChangeRequests requests;

    @BeforeEach
    void requireApproval() {
        author = token(Api.ADMIN_TOKEN, authorName);
        second = newToken("operator");
        put(author, 1).then().statusCode(201);
        Approvals.require(true);
    }

    @AfterEach
    void tidy() {
        Approvals.require(false);
        admin().delete("/candidates/" + name + "-new");
        List.of(name, name + "-new").forEach(policy -> admin().delete("/policies/" + policy));
    }

    @Test
    void anEditWaitsShowsWhatItWouldDoAndIsSavedAsItsAuthorsOnceApproved() {
        int number = waiting(put(author, 2));
        assertPlaces(1);

        try (FakeAgent agent = new FakeAgent(hello(name, "1"))) {
            agent.report(name + "/charge", BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> review(second, number).body("reach.services", contains(name)));
            agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
        }
        review(second, number)
                .body("request.summary", equalTo("Edit policy " + name), "whyNotApprovable", nullValue())
                .body(
                        "changes.before.bulkhead.maxConcurrent",
                        contains(1),
                        "changes.after.bulkhead.maxConcurrent",
                        contains(2));
        int revision = approve(second, number).then().statusCode(200).extract().path("revision");

        admin().get("/policies/" + name)
                .then()
                .body(
                        "bulkhead.maxConcurrent",
                        equalTo(2),
                        "updatedBy",
                        equalTo(authorName),
                        "revision",
                        equalTo(revision));
        admin().get("/events?kind=changes&search=" + name)
                .then()
                .body(
                        "items.findAll { it.changeRequest == " + number + " }.type",
                        contains("change-approved", "change-requested"));
        assertProblem(approve(second, number), 409, null, "was approved by");
    }

    @Test
    void aCreationADeletionAndAMoveToOrFromEveryServiceAllWait() {
        String limited = json("{'endpoint': '%1$s-new/*', 'service': '%1$s'}", name);
        waiting(bearer(author).body(json("{'endpoint': '%s-new/*'}", name)).put("/policies/" + name + "-new"));
        waiting(bearer(author).body(limited).put("/policies/" + name));
        bearer(author).body(limited).put("/policies/" + name + "-new").then().statusCode(201);
        waiting(bearer(author).body(json("{'endpoint': '%s-new/*'}", name)).put("/policies/" + name + "-new"));

        approve(second, waiting(bearer(author).delete("/policies/" + name)))
                .then()
                .statusCode(200);

        admin().get("/policies/" + name).then().statusCode(404);
    }

    @Test
    void anApplyWaitsWholeAndCountsAsOneFromFilesWhenApproved() {
        Map<String, Object> own = Map.of("name", name + "-new", "endpoint", name, "service", name);
        Map<String, Object> files = Map.of("items", List.of(draft(2), own), "overwrite", true);
        waiting(bearer(author)
                .body(Map.of("items", List.of(draft(3)), "byHand", true))
                .post("/applies"));
        int number = waiting(bearer(author).body(files).post("/applies"));
        admin().get("/policies/" + name + "-new").then().statusCode(404);
        String team = newToken(
                Api.ADMIN_TOKEN, Map.of("name", unique("team"), "role", "operator", "dependencies", List.of(name)));
        assertProblem(approve(team, number), 403, null, "this is for " + name + " in " + name);

        approve(second, number).then().statusCode(200);

        assertPlaces(2);
        admin().get("/policies/" + name + "-new").then().statusCode(200);
        admin().body(Map.of("items", List.of(draft(4))))
                .post("/diffs")
                .then()
                .body("changes[0].overwrites", nullValue());
    }

    @Test
    void aCanaryWaitsToStartToSpreadAndToBePromotedButNotToShrink() {
        Map<String, Object> canary = Map.of(
                "mode",
                "canary",
                "percent",
                10,
                "labels",
                Map.of("zone", "east"),
                "autoAbort",
                true,
                "policy",
                draft(2));
        int start = waiting(bearer(author).body(canary).post("/candidates"));
        review(second, start).body("request.summary", containsString("labels {zone=east}, percent 10"));
        approve(second, start).then().statusCode(200);

        waiting(change(author, "{'labels': {'zone': 'west'}}"));
        change(author, "{'labels': {'zone': 'east', 'rack': 'one'}}").then().statusCode(200);
        waiting(change(author, "{'labels': {'zone': 'east'}}"));
        waiting(change(author, "{'autoAbort': false}"));
        int outdated = waiting(change(author, "{'percent': 100}"));
        change(author, "{'percent': 5}").then().statusCode(200);
        assertProblem(approve(second, outdated), 409, null, "is outdated");
        approve(second, waiting(change(author, "{'percent': 50}"))).then().statusCode(200);
        admin().get("/comparisons/" + name)
                .then()
                .body("candidate.percent", equalTo(50f), "candidate.labels.zone", equalTo("east"));

        int promotion = waiting(bearer(author).post("/candidates/" + name + "/promotion"));
        assertPlaces(1);
        approve(second, promotion).then().statusCode(200);
        admin().get("/policies/" + name).then().body("version", equalTo(2), "bulkhead.maxConcurrent", equalTo(2));
    }

    @Test
    void aShadowStartsAtOnceButItsAuthorCannotApproveAnotherPersonsPromotionOfIt() {
        Map<String, Object> shadow =
                Map.of("mode", "shadow", "policy", Map.of("name", name, "endpoint", name + "/*", "breaker", Map.of()));
        bearer(author).body(shadow).post("/candidates").then().statusCode(201);

        assertProblem(approve(author, waiting(change(second, "{'percent': 5}"))), 403, null, "your own change");
        assertProblem(
                approve(author, waiting(bearer(second).post("/candidates/" + name + "/promotion"))),
                403,
                null,
                "your own change");
    }

    @Test
    void overridesRollbacksAndAbortsNeverWait() {
        approve(second, waiting(put(author, 2))).then().statusCode(200);
        Map<String, Object> canary = Map.of(
                "mode", "canary", "percent", 10, "policy", Map.of("name", name + "-new", "endpoint", name + "-new"));
        approve(second, waiting(bearer(author).body(canary).post("/candidates")))
                .then()
                .statusCode(200);

        bearer(author).delete("/candidates/" + name + "-new").then().statusCode(200);
        bearer(author).post("/policies/" + name + "/rollback").then().statusCode(200);
        String id = bearer(author)
                .body(Map.of("action", "force-open", "endpoint", name, "reason", "r"))
                .post("/overrides")
                .then()
                .statusCode(201)
                .extract()
                .path("id");
        bearer(author).delete("/overrides/" + id).then().statusCode(200);

        assertPlaces(1);
    }

    @Test
    void nobodyApprovesTheirOwnChangeThroughTokensThatTheyMadeHoweverFarDownOrRevoked() {
        String childName = unique("child");
        String child = token(author, childName);
        String grandchild = token(child, unique("grandchild"));
        String sibling = token(author, unique("sibling"));
        int byAuthor = waiting(put(author, 2));
        int byGrandchild = waiting(put(grandchild, 3));
        String childId = admin().get("/tokens?limit=1000").path("items.find { it.name == '" + childName + "' }.id");
        admin().delete("/tokens/" + childId).then().statusCode(200);

        assertProblem(approve(author, byAuthor), 403, null, "your own change");
        assertProblem(approve(sibling, byAuthor), 403, null, "goes back to " + authorName);
        assertProblem(approve(grandchild, byAuthor), 403, null, "goes back to " + authorName);
        assertProblem(approve(author, byGrandchild), 403, null, "goes back to " + authorName);
        assertProblem(approve(sibling, byGrandchild), 403, null, "both go back to " + authorName);
        assertProblem(approve(Api.ADMIN_TOKEN, byAuthor), 403, null, "goes back to admin");
        assertProblem(approve(Api.ADMIN_TOKEN, byGrandchild), 403, null, "goes back to admin");
        assertProblem(approve(second, waiting(put(Api.ADMIN_TOKEN, 4))), 403, null, "goes back to admin");
        review(sibling, byAuthor).body("whyNotApprovable", containsString("no second person"));
        assertPlaces(1);
        approve(second, byGrandchild).then().statusCode(200);
    }

    @Test
    void theSameRequestWaitsOnceAlsoWhenItsReplyWasLost() {
        String key = unique("key");
        Supplier<Response> send = () ->
                bearer(author).header("Idempotency-Key", key).body(draft(2)).put("/policies/" + name);
        int number = waiting(send.get());

        Response repeat = send.get();

        repeat.then().header("Idempotent-Replayed", "true");
        assertThat(List.of(waiting(repeat), waiting(put(author, 2)))).containsOnly(number);
    }

    @Test
    void oneThatIsOutdatedRejectedExpiredOrRestoredCannotBeApproved() {
        int outdated = waiting(put(author, 2));
        approve(second, waiting(put(author, 3))).then().statusCode(200);
        int withdrawn = waiting(put(author, 4));
        bearer(author)
                .body(Map.of("reason", "A typo"))
                .post("/change-requests/" + withdrawn + "/rejection")
                .then()
                .body("reason", equalTo("A typo"));
        int expired = waiting(put(author, 5));
        sql.update("update change_request set created_at = now() - interval '8 days' where number = ?", expired);
        int restored = waiting(put(author, 6));
        admin().get("/change-requests?status=pending")
                .then()
                .body("items.findAll { it.author == '" + authorName + "' }.number", contains(restored));
        requests.rejectAll(new DatabaseRestored());

        assertProblem(approve(second, outdated), 409, null, "is outdated");
        assertProblem(approve(second, withdrawn), 409, null, "was rejected by " + authorName);
        assertProblem(approve(second, expired), 409, null, "has expired");
        assertProblem(approve(second, restored), 409, null, "was rejected.");
        assertProblem(approve(second, 0), 404, null, "no change request 0");
        assertPlaces(3);
    }

    @Test
    void ofTwoWhoApproveAtOnceOneDoes() {
        int number = waiting(put(author, 2));

        List<CompletableFuture<Integer>> both = Stream.of(second, newToken("operator"))
                .map(approver -> CompletableFuture.supplyAsync(
                        () -> approve(approver, number).statusCode()))
                .toList();

        assertThat(both).extracting(CompletableFuture::join).containsExactlyInAnyOrder(200, 409);
        admin().get("/policies/" + name).then().body("version", equalTo(2));
    }

    private static String token(String maker, String tokenName) {
        return newToken(maker, Map.of("name", tokenName, "role", "admin"));
    }

    private Map<String, Object> draft(int places) {
        return Map.of("name", name, "endpoint", name + "/*", "bulkhead", Map.of("maxConcurrent", places));
    }

    private Response put(String token, int places) {
        return bearer(token).body(draft(places)).put("/policies/" + name);
    }

    private Response change(String token, String audience) {
        return bearer(token).body(json(audience)).patch("/candidates/" + name);
    }

    private static Response approve(String token, int number) {
        return bearer(token).post("/change-requests/" + number + "/approval");
    }

    private static ValidatableResponse review(String token, int number) {
        return bearer(token).get("/change-requests/" + number).then().statusCode(200);
    }

    private void assertPlaces(int places) {
        admin().get("/policies/" + name).then().body("bulkhead.maxConcurrent", equalTo(places));
    }
}
