package dev.fusebox.controlplane.access.token;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.Approvals;
import dev.fusebox.controlplane.platform.api.TeamNames;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every route that an operator writes by, with tokens that are limited to a dependency. A route that is missing fails the test. */
@QuarkusTest
class TeamLimitsTest {
    private enum Subject {
        POLICY,
        OVERRIDE,
        SERVICE,
        DRILLS,
        NOTHING
    }

    private record Write(String route, Subject subject, Supplier<Response> attempt) {}

    private final String dependency = unique("payments");
    private final String ownService = unique("own");
    private final String name = unique("policy");
    private final Map<String, Object> scope = new HashMap<>();
    private final List<String> overrides = new ArrayList<>();
    private String token;

    private final List<Write> writes = List.of(
            policy("put /policies/{name}", () -> team().body(draft(1)).put("/policies/" + name)),
            policy(
                    "post /applies",
                    () -> team().body(Map.of("items", List.of(draft(2)), "overwrite", true))
                            .post("/applies")),
            policy("delete /policies/{name}", () -> saved().delete("/policies/" + name)),
            policy(
                    "post /policies/{name}/rollback",
                    () -> saved().body(Map.of("version", 1)).post("/policies/" + name + "/rollback")),
            policy("post /candidates", () -> saved().body(canary()).post("/candidates")),
            policy(
                    "patch /candidates/{name}",
                    () -> tried().body(Map.of("percent", 50)).patch("/candidates/" + name)),
            policy("delete /candidates/{name}", () -> tried().delete("/candidates/" + name)),
            policy("post /candidates/{name}/promotion", () -> tried().post("/candidates/" + name + "/promotion")),
            policy("post /change-requests/{number}/approval", () -> decide("approval")),
            policy("post /change-requests/{number}/rejection", () -> decide("rejection")),
            override("post /overrides", () -> start(team())),
            override(
                    "patch /overrides/{id}",
                    () -> team().body(Map.of("ttl", "1h")).patch("/overrides/" + started())),
            override("delete /overrides/{id}", () -> team().delete("/overrides/" + started())),
            new Write("delete /drills", Subject.DRILLS, this::endDrills),
            override("post /resets", () -> team().body(scope).post("/resets")),
            new Write(
                    "post /dismissals",
                    Subject.SERVICE,
                    () -> team().body(Map.of("service", scope.getOrDefault("service", dependency)))
                            .post("/dismissals")),
            new Write("post /imports", Subject.NOTHING, () -> team().post("/imports")));

    @AfterEach
    void tidy() {
        Approvals.require(false);
        overrides.forEach(id -> admin().delete("/overrides/" + id));
        admin().delete("/policies/" + name);
    }

    @Test
    void everyRouteOfAnOperatorIsTriedHere() {
        assertThat(writes)
                .extracting(Write::route)
                .containsExactlyInAnyOrderElementsOf(RolesTest.LEAST_ROLES.keySet().stream()
                        .filter(route -> RolesTest.LEAST_ROLES.get(route).equals("operator"))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "false, %s/*,     ,      POLICY OVERRIDE",
        "false, %s/charge, other, OVERRIDE",
        "false, %s*,      ,      ''",
        "true,  %s-v2/*,  own,   POLICY OVERRIDE SERVICE",
        "true,  %s-v2/*,  ,      ''"
    })
    void aTeamChangesWhatIsItsOwnAndNothingElse(boolean hasService, String endpoint, String service, String allowed) {
        token = newToken(Api.ADMIN_TOKEN, hasService ? request("services", List.of(ownService)) : request("ttl", "1d"));
        scope.put("endpoint", endpoint.replace("%s", dependency));
        if (service != null) {
            scope.put("service", service.equals("own") ? ownService : unique(service));
        }

        for (Write write : writes) {
            // Only what names no service ever waits for approval.
            if (service != null && write.route().contains("change-requests")) {
                continue;
            }
            Response response = write.attempt().get();
            if (write.subject() == Subject.DRILLS) {
                assertThat(response.<List<String>>path(allowed.contains("OVERRIDE") ? "ended.id" : "left.id"))
                        .contains(overrides.get(overrides.size() - 1));
            } else if (write.subject() != Subject.NOTHING
                    && !allowed.contains(write.subject().name())) {
                assertThat(response.statusCode()).as(write.route()).isEqualTo(403);
                assertThat(response.<String>path("detail")).contains("calls to " + dependency);
            } else {
                // There is no silent service to dismiss, and no file to import.
                int refusal = write.subject() == Subject.SERVICE ? 404 : write.subject() == Subject.NOTHING ? 400 : 200;
                assertThat(response.statusCode()).as(write.route()).isIn(200, 201, refusal);
            }
        }
    }

    @Test
    void aPolicyCannotBeMovedIntoOrOutOfItsDependencyOrPrunedAway() {
        token = newToken(Api.ADMIN_TOKEN, request("ttl", "1d"));
        scope.put("endpoint", dependency + "-v2/*");
        saved();

        scope.put("endpoint", dependency + "/*");
        assertProblem(team().body(draft(1)).put("/policies/" + name), 403, "endpoint", dependency + "-v2/*");
        team().body(Map.of(
                        "items",
                        List.of(Map.of("name", name + "-b", "endpoint", dependency)),
                        "prune",
                        true,
                        "overwrite",
                        true))
                .post("/applies")
                .then()
                .statusCode(403);
        saved();
        scope.put("endpoint", dependency + "-v2/*");
        assertProblem(team().body(draft(1)).put("/policies/" + name), 403, "endpoint", dependency + "-v2/*");
    }

    @Test
    void aTokenWithOnlyDependenciesSaysThatItHasNoService() {
        token = newToken(Api.ADMIN_TOKEN, request("ttl", "1d"));

        team().get("/session").then().body("services", empty(), "dependencies", contains(dependency));
        assertProblem(admin().body(request("role", "agent")).post("/tokens"), 400, "dependencies", "only an operator");
        assertProblem(
                admin().body(request("dependencies", List.of("payments/*"))).post("/tokens"),
                400,
                "dependencies",
                "no / or *");
    }

    @ParameterizedTest
    @CsvSource({
        "payments, payments, true",
        "payments, payments:8081/GET, true",
        "payments:8081, payments:8081/*, true",
        "payments:8081, payments/*, false",
        "payments, payments:80*, false",
        "payments, *, false",
        "payments, Payments/x, false"
    })
    void aDependencyHasItsEndpointsOnEveryPort(String owned, String endpoint, boolean within) {
        assertThat(TeamNames.isWithin(endpoint, List.of(owned))).isEqualTo(within);
    }

    private static Write policy(String route, Supplier<Response> attempt) {
        return new Write(route, Subject.POLICY, attempt);
    }

    private static Write override(String route, Supplier<Response> attempt) {
        return new Write(route, Subject.OVERRIDE, attempt);
    }

    private Map<String, Object> request(String field, Object value) {
        Map<String, Object> request =
                new HashMap<>(Map.of("name", unique("team"), "role", "operator", "dependencies", List.of(dependency)));
        request.put(field, value);
        return request;
    }

    private RequestSpecification team() {
        return bearer(token);
    }

    private Map<String, Object> draft(int places) {
        return scoped(Map.of("name", name, "bulkhead", Map.of("maxConcurrent", places)));
    }

    private Map<String, Object> scoped(Map<String, Object> fields) {
        Map<String, Object> all = new HashMap<>(scope);
        all.putAll(fields);
        return all;
    }

    private Map<String, Object> canary() {
        return Map.of("mode", "canary", "percent", 10, "policy", draft(9));
    }

    /** The team, once an admin has saved the policy. */
    private RequestSpecification saved() {
        assertThat(admin().body(draft(3)).put("/policies/" + name).statusCode()).isIn(200, 201);
        return team();
    }

    /** The team, once the policy has a canary. */
    private RequestSpecification tried() {
        assertThat(admin().body(canary()).post("/candidates").statusCode()).isIn(201, 409);
        return team();
    }

    private Response decide(String decision) {
        String author = newToken("operator");
        Approvals.require(true);
        int number = Approvals.waiting(
                bearer(author).body(draft(decision.length() + 10)).put("/policies/" + name));
        Response response = team().post("/change-requests/" + number + "/" + decision);
        Approvals.require(false);
        return response;
    }

    private Response start(RequestSpecification caller) {
        Response response = caller.body(scoped(Map.of("action", "no-retries", "reason", "r")))
                .post("/overrides");
        Optional.ofNullable(response.<String>path("id")).ifPresent(overrides::add);
        return response;
    }

    private String started() {
        return start(admin()).path("id");
    }

    private Response endDrills() {
        Map<String, Object> drill = new HashMap<>(scope);
        drill.putAll(Map.of("action", "inject-failure", "reason", "Test"));
        overrides.add(admin().body(drill).post("/overrides?confirm=true").path("id"));
        return team().delete("/drills");
    }
}
