package dev.fusebox.controlplane.access.token;

import static dev.fusebox.controlplane.Api.newToken;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every route, with every role. A route that is missing from the table fails the test. */
@QuarkusTest
class RolesTest {
    private static final List<String> ROLES = List.of("agent", "viewer", "operator", "admin");
    private static final String ANYONE = "anyone";

    /** The least that each takes. */
    private static final String TABLE = """
            get /policies viewer
            get /policies/{name} viewer
            put /policies/{name} operator
            delete /policies/{name} operator
            get /policies/{name}/history viewer
            post /policies/{name}/rollback operator
            get /deleted-policies viewer
            post /diffs viewer
            post /applies operator
            post /imports operator
            post /mesh-exports viewer
            get /policy-checks viewer
            post /policy-checks viewer
            post /policy-suggestions viewer
            post /replays viewer
            get /candidates viewer
            post /candidates operator
            patch /candidates/{name} operator
            delete /candidates/{name} operator
            post /candidates/{name}/promotion operator
            get /comparisons/{name} viewer
            get /change-requests viewer
            get /change-requests/{number} viewer
            post /change-requests/{number}/approval operator
            post /change-requests/{number}/rejection operator
            get /overrides viewer
            post /overrides operator
            patch /overrides/{id} operator
            delete /overrides/{id} operator
            post /resets operator
            get /drills viewer
            get /drills/{id} viewer
            get /drills/{id}/results viewer
            delete /drills operator
            get /circuits viewer
            get /breakers viewer
            get /effective-policy viewer
            get /traffic viewer
            get /overview viewer
            get /links viewer
            get /matches viewer
            get /endpoints viewer
            get /services viewer
            get /events/export viewer
            get /rate-limits viewer
            get /rate-limit-shares viewer
            get /fleet-decisions viewer
            get /agents viewer
            get /notification-targets admin
            post /notification-targets admin
            delete /notification-targets/{id} admin
            post /notification-targets/{id}/test admin
            post /notification-targets/{id}/confirmation admin
            get /notification-problems viewer
            get /notifications admin
            get /rollouts viewer
            get /fleet viewer
            post /dismissals operator
            get /events viewer
            get /stream viewer
            get /divergence viewer
            get /divergence/policies viewer
            get /divergence/progress viewer
            post /divergence/adoption admin
            post /divergence/declaration admin
            get /tokens admin
            post /tokens admin
            delete /tokens/{id} admin
            post /tokens/{id}/confirmation admin
            get /session viewer
            post /session anyone
            delete /session viewer
            post /sign-in-links admin
            get /sign-in-methods anyone
            get /sso anyone
            """;

    static final Map<String, String> LEAST_ROLES = TABLE.lines()
            .collect(Collectors.toMap(
                    line -> line.substring(0, line.lastIndexOf(' ')),
                    line -> line.substring(line.lastIndexOf(' ') + 1)));

    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void theTableHasExactlyTheRoutesThatThereAre() {
        Map<String, Map<String, Object>> paths =
                given().get("/q/openapi?format=json").path("paths");
        List<String> routes = new ArrayList<>();
        paths.forEach((path, methods) ->
                methods.keySet().forEach(method -> routes.add(method + " " + path.replace("/api/v1", ""))));

        assertThat(routes).containsExactlyInAnyOrderElementsOf(LEAST_ROLES.keySet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"agent", "viewer", "operator", "admin"})
    void aRoleGetsIntoItsRoutesAndNoOthers(String role) {
        assertGetsInAs(role, newToken(role));
    }

    /** What it may then change is the matter of {@link TeamLimitsTest}. */
    @ParameterizedTest
    @ValueSource(strings = {"services", "dependencies"})
    void aLimitedOperatorGetsIntoTheSameRoutes(String limit) {
        assertGetsInAs(
                "operator",
                newToken(Api.ADMIN_TOKEN, Map.of("name", Api.unique("team"), "role", "operator", limit, List.of("x"))));
    }

    private void assertGetsInAs(String role, String token) {
        assertThat(LEAST_ROLES).allSatisfy((route, least) -> {
            int status = status(route, token);
            if (ROLES.indexOf(role) >= ROLES.indexOf(least)) {
                assertThat(status).as(route).isNotIn(401, 403).isLessThan(500);
            } else {
                assertThat(status).as(route).isEqualTo(403);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "wrong"})
    void withNoGoodTokenOnlySigningInIsOpen(String token) {
        assertThat(LEAST_ROLES)
                .allSatisfy((route, least) ->
                        assertThat(status(route, token) == 401).as(route).isEqualTo(!least.equals(ANYONE)));
    }

    /** Only the head is read, since the stream has no end. */
    private int status(String route, String token) {
        String[] words = route.replaceAll("\\{\\w+}", "x").split(" ", 2);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + RestAssured.port + "/api/v1" + words[1]))
                .method(words[0].toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody())
                .version(HttpClient.Version.HTTP_1_1);
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        var response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofLines())
                .join();
        response.body().close();
        return response.statusCode();
    }
}
