package dev.fusebox.controlplane.access.token;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.anonymous;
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
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.notNullValue;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.Approvals;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.Hello;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TokenTest {
    @Inject
    StartupTokens startup;

    private final String service = unique("service");
    private final String other = unique("other");
    private final String name = unique("token");

    @Inject
    Sql sql;

    @Inject
    FailedAttempts failures;

    @ConfigProperty(name = "fusebox.data-directory-uri")
    URI dataDirectory;

    @BeforeEach
    @AfterEach
    void forgiveThisAddress() {
        failures.forgetAll();
    }

    /** The name "viewer" stands in for "admin", which the other tests need. */
    @Test
    void aTokenThatLosesItsNameAtAStartStaysTheAuthorOfWhatItMade() {
        String policy = unique("policy");
        String displaced = newToken(Api.ADMIN_TOKEN, Map.of("name", "viewer", "role", "admin"));
        String child = newToken(displaced, Map.of("name", policy, "role", "operator"));
        Map<String, Object> draft = Map.of("name", policy, "endpoint", policy);
        bearer(displaced)
                .body(Map.of("mode", "canary", "percent", 10, "policy", draft))
                .post("/candidates")
                .then()
                .statusCode(201);
        Approvals.require(true);
        try {
            String promotion = "/candidates/" + policy + "/promotion";
            int own = Approvals.waiting(bearer(displaced).post(promotion));
            int anothers = Approvals.waiting(bearer(newToken("operator")).post(promotion));

            startup.register(Secrets.hash(policy), Role.VIEWER, false);

            for (int number : List.of(own, anothers)) {
                assertProblem(
                        bearer(child).post("/change-requests/" + number + "/approval"),
                        403,
                        null,
                        "goes back to viewer-previous,");
            }
            admin().get("/comparisons/" + policy).then().body("candidate.author", equalTo("viewer-previous"));
        } finally {
            Approvals.require(false);
            admin().delete("/candidates/" + policy);
            admin().get("/tokens?limit=1000")
                    .<List<String>>path("items.findAll { it.name in ['viewer', 'viewer-previous'] }.id")
                    .forEach(id -> admin().delete("/tokens/" + id));
        }
    }

    @Test
    void itIsShownOnceListedWithItsLastUseAndNamesTheAuthor() {
        String secret = create("{'name': '%s', 'role': 'operator'}").path("secret");

        put(secret, unique("policy"), service).then().body("updatedBy", equalTo(name));

        eventually(() -> admin().get("/tokens")
                .then()
                .body("items.find { it.name == '" + name + "' }.lastUsedAt", notNullValue()));
        assertThat(admin().get("/tokens").asString() + admin().get("/events").asString())
                .doesNotContain(secret);
        assertThat(sql.query(Map.class, "select * from token").toString())
                .contains(name)
                .doesNotContain(secret);
        admin().get("/events?type=token-created")
                .then()
                .body("items[0].token", equalTo(name), "items[0].author", equalTo("admin"));
    }

    @Test
    void whatMakesNoSenseIsRefusedByField() {
        create("{'name': '%s', 'role': 'viewer'}");

        assertProblem(create("{'name': '%s', 'role': 'viewer'}"), 409, "name", "already");
        assertProblem(create("{'name': '%s@example.com', 'role': 'viewer'}"), 400, "name", "letter");
        assertProblem(create("{'name': '%s', 'role': 'root'}"), 400, "role", "operator");
        assertProblem(
                create("{'name': '%s', 'role': 'admin', 'services': ['a']}"), 400, "services", "only an operator");
        assertProblem(create("{'name': '%s', 'role': 'agent', 'services': []}"), 400, "services", "1 to 100");
        assertProblem(create("{'name': '%s', 'role': 'agent', 'services': ['pay*']}"), 400, "services", "exact");
    }

    @Test
    void revokingEndsItsSignInsAndItsStreamOfNotices() {
        Response made = create("{'name': '%s', 'role': 'viewer'}");
        String secret = made.path("secret");
        Map<String, String> cookies =
                anonymous().body(Map.of("token", secret)).post("/session").cookies();
        var notices = HttpClient.newHttpClient()
                .sendAsync(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + RestAssured.port + "/api/v1/stream"))
                                .header("Authorization", "Bearer " + secret)
                                .build(),
                        HttpResponse.BodyHandlers.ofLines())
                .join();
        anonymous().cookies(cookies).get("/session").then().body("name", equalTo(name));

        admin().delete("/tokens/" + made.path("token.id")).then().statusCode(200);

        bearer(secret).get("/session").then().statusCode(401);
        anonymous().cookies(cookies).get("/session").then().statusCode(401);
        assertThat(notices.statusCode()).isEqualTo(200);
        assertThat(CompletableFuture.supplyAsync(notices.body()::count)).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void whenItExpiresOrAnotherReplicaRevokesItAnOpenStreamEndsAndTheRefusalIsCounted() throws InterruptedException {
        String revoked = newToken("agent");
        String expiring = create("{'name': '%s', 'role': 'agent', 'ttl': '4s'}").path("secret");
        try (FakeAgent first = new FakeAgent(revoked, hello(service, "1"));
                FakeAgent second = new FakeAgent(expiring, hello(service, "2"))) {
            first.nextSnapshot();
            sql.update("update token set revoked_at = now() where hash = ?", Secrets.hash(revoked));

            assertThat(List.of(first.awaitEnd(), second.awaitEnd()))
                    .extracting(Status::getCode)
                    .containsOnly(Status.Code.UNAUTHENTICATED);
        }
        eventually(() -> admin().get("/fleet").then().body("refusedTokens", greaterThan(1)));
    }

    @Test
    void itStaysRevokedWhenTheDatabaseForgets() {
        Response made = create("{'name': '%s', 'role': 'admin'}");
        String hash = Secrets.hash(made.path("secret"));
        admin().delete("/tokens/" + made.path("token.id")).then().statusCode(200);

        sql.update("update token set revoked_at = null where hash = ?", hash);

        eventually(() -> assertThat(
                        sql.query(Map.class, "select name from token where revoked_at is null and hash = ?", hash))
                .isEmpty());
        bearer(made.path("secret")).get("/session").then().statusCode(401);
        assertThat(new TokenHistory(dataDirectory).wasRevoked(hash))
                .as("after a restart")
                .isTrue();
    }

    @Test
    void aRepeatedRequestForASignInLinkMakesOne() {
        String key = unique("key");

        String first =
                admin().header("Idempotency-Key", key).post("/sign-in-links").path("path");

        admin().header("Idempotency-Key", key).post("/sign-in-links").then().body("path", equalTo(first));
    }

    @Test
    void aLimitedOperatorChangesOnlyItsOwnServices() {
        String secret = newToken("operator", service);
        String theirs = unique("policy");
        String own = unique("policy");
        savePolicy(theirs, other, 10);
        String order = "{'action': 'no-retries', 'endpoint': 'limited', 'reason': 'r', 'service': '%s'}";
        String override = admin().body(json(order, other)).post("/overrides").path("id");

        put(secret, own, service).then().statusCode(201);
        bearer(secret).body(json(order, service)).post("/overrides").then().statusCode(201);
        bearer(secret).get("/policies/" + theirs).then().statusCode(200);
        for (Response refused : List.of(
                put(secret, unique("policy"), other),
                put(secret, own, other),
                bearer(secret)
                        .body(json("{'endpoint': 'mine', 'service': '%s'}", service))
                        .put("/policies/" + theirs),
                bearer(secret).body(json("{'endpoint': '%s'}", service)).put("/policies/" + own),
                bearer(secret).delete("/policies/" + theirs),
                bearer(secret).body(json(order, other)).post("/overrides"),
                bearer(secret)
                        .body(json("{'action': 'force-open', 'endpoint': '*', 'reason': 'r'}"))
                        .post("/overrides"),
                bearer(secret).body(json("{'ttl': '1h'}")).patch("/overrides/" + override),
                bearer(secret).delete("/overrides/" + override),
                bearer(secret).body(json("{'endpoint': '*'}")).post("/resets"),
                bearer(secret).body(json("{'service': '%s'}", other)).post("/dismissals"))) {
            assertProblem(refused, 403, "service", "is limited to " + service);
        }
        admin().get("/policies/" + theirs).then().body("version", equalTo(1));
    }

    @Test
    void aLimitedAgentCanNeitherReportForAnotherServiceNorTakeOverItsStart() throws InterruptedException {
        String secret = newToken("agent", service);
        Hello.Builder theirs = hello(other, "1");
        try (FakeAgent victim = new FakeAgent(theirs);
                FakeAgent posing = new FakeAgent(secret, hello(other, "2"));
                FakeAgent copying =
                        new FakeAgent(secret, theirs.clone().setService(service).setUptimeMs(1))) {
            victim.acknowledge(victim.nextSnapshot());
            copying.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));

            assertThat(posing.awaitEnd().getDescription()).contains("is limited to " + service);
            eventually(() -> list("/agents", service).body("items.status", contains("departed")));
            eventually(() -> list("/agents", other).body("items.status", contains("in-sync")));
        }
    }

    @Test
    void afterTenFailedSignInsTheAddressMustWaitButAGoodBearerTokenStillWorks() {
        for (int i = 0; i < 10; i++) {
            anonymous().body(Map.of("token", "wrong")).post("/session").then().statusCode(401);
        }

        assertProblem(anonymous().body(Map.of("token", Api.ADMIN_TOKEN)).post("/session"), 429, null, "a minute");
        admin().get("/session").then().statusCode(200);
    }

    private Response create(String request) {
        return admin().body(json(request, name)).post("/tokens");
    }

    private static Response put(String secret, String policy, String forService) {
        return bearer(secret)
                .body(json("{'endpoint': '%s', 'service': '%s'}", policy, forService))
                .put("/policies/" + policy);
    }
}
