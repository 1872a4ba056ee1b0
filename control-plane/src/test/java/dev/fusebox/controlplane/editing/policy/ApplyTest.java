package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ApplyTest {
    private final String service = unique("shop");
    private final String first = service + "-a";
    private final String second = service + "-b";

    @Test
    void anApplyIsOneRevisionAndASecondChangesNothing() {
        int revision = apply(Map.of(), policy(first, "a"), policy(second, "b")).path("revision");

        list("/policies", service).body("items.revision", contains(revision, revision));
        list("/events", service).body("items.type", contains("policy-created", "policy-created"));
        apply(Map.of("prune", true), policy(first, "a"), policy(second, "b"))
                .then()
                .body("changes", empty())
                .body("unchanged", equalTo(2))
                .body("revision", equalTo(revision));
        list("/policies", service).body("items.version", contains(1, 1));
    }

    @Test
    void twoMayTradeEndpointsButNoneMayTakeThatOfOneThatStays() {
        apply(Map.of(), policy(first, "a"), policy(second, "b"));

        apply(Map.of(), policy(first, "b"), policy(second, "a")).then().statusCode(200);
        assertProblem(
                apply(Map.of(), policy(service + "-new", "new"), policy(first, "a")),
                409,
                "endpoint",
                "already has policy " + second);
        list("/policies", service).body("items.endpoint", contains("b", "a"));
    }

    @Test
    void onlyPruneDeletesAndOnlyInItsService() {
        String other = unique("other");
        savePolicy(other, other, 50);
        apply(Map.of(), policy(first, "a"), policy(second, "b"));

        apply(Map.of(), policy(first, "a")).then().body("others", equalTo(1));
        list("/policies", service).body("items", hasSize(2));
        apply(Map.of("prune", true), policy(first, "a")).then().body("changes.name", contains(second));
        list("/policies", service).body("items.name", contains(first));
        list("/policies", other).body("items", hasSize(1));
    }

    @Test
    void editsByHandSinceTheLastApplyStopItUntilItIsToldToOverwrite() {
        savePolicy(first, service, 50);
        apply(Map.of("overwrite", true), policy(first, "a"), policy(second, "b"));
        apply(Map.of("byHand", true), policy(first, "edited"), policy(service + "-c", "c"));
        admin().delete("/policies/" + second);

        admin().body(request(Map.of("prune", true), policy(first, "a"), policy(second, "b")))
                .post("/diffs")
                .then()
                .body("changes.overwrites.version", contains(3, 2, 1));
        assertProblem(apply(Map.of(), policy(first, "a")), 409, "overwrite", first);
        apply(Map.of("overwrite", true), policy(first, "a")).then().statusCode(200);
        apply(Map.of(), policy(first, "again")).then().statusCode(200);
    }

    @Test
    void aPolicyMadeByHandIsNotPrunedUnaskedHoweverManyAppliesHavePassedItBy() {
        apply(Map.of(), policy(first, "a"));
        savePolicy(second, service, 50);
        apply(Map.of(), policy(first, "a")).then().statusCode(200);

        assertProblem(apply(Map.of("prune", true), policy(first, "a")), 409, "overwrite", second);
    }

    @Test
    void aServiceCannotTakeTheNameOfAnothersPolicy() {
        String other = unique("other");
        savePolicy(first, other, 50);

        assertProblem(apply(Map.of("overwrite", true), policy(first, "a")), 409, "name", "a policy of " + other);
    }

    @Test
    void anEditThatWasCopiedIntoTheFilesIsNoLongerInTheWay() {
        apply(Map.of(), policy(first, "a"));
        apply(Map.of("byHand", true), policy(first, "edited"));

        apply(Map.of(), policy(first, "edited")).then().body("changes", empty());
        apply(Map.of(), policy(first, "next")).then().statusCode(200);
    }

    @Test
    void whatIsRefusedSavesNothing() {
        assertProblem(apply(Map.of(), policy(first, "a"), policy(first, "b")), 400, "items[1].name", "items[0]");
        assertProblem(
                apply(Map.of(), policy(first, "a"), Map.of("name", second, "endpoint", "b")),
                400,
                "items[1].service",
                "must be " + service);
        assertProblem(
                admin().body(Map.of("items", List.of(), "prune", true)).post("/applies"),
                400,
                "prune",
                "would delete every one");
        assertProblem(
                bearer(newToken("operator", service))
                        .body(Map.of("items", List.of(policy(first, "a"), Map.of("name", second, "endpoint", second))))
                        .post("/applies"),
                403,
                "service",
                "is limited to " + service);

        list("/policies", service).body("items", empty());
    }

    @Test
    void aBulkBodyMayHaveEightMegabytes() {
        String almost = "{\"items\": []}" + " ".repeat((8 << 20) - 100);

        admin().body(almost).post("/diffs").then().statusCode(200);
        admin().body(almost + " ".repeat(200))
                .post("/diffs")
                .then()
                .statusCode(413)
                .body("detail", containsString("8 MB"));
    }

    private Map<String, Object> policy(String name, String endpoint) {
        return Map.of("name", name, "endpoint", endpoint, "service", service, "breaker", Map.of());
    }

    private Map<String, Object> request(Map<String, Object> options, Object... items) {
        Map<String, Object> request = new HashMap<>(options);
        request.putAll(Map.of("items", List.of(items), "service", service));
        return request;
    }

    private Response apply(Map<String, Object> options, Object... items) {
        return admin().body(request(options, items)).post("/applies");
    }
}
