package dev.fusebox.controlplane;

import static io.restassured.RestAssured.given;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.awaitility.core.ThrowingRunnable;
import org.hamcrest.Matchers;

/** The REST API as the tests use it. They share one database, so each works under names of its own. */
public final class Api {
    public static final String ADMIN_TOKEN = "an admin token for tests, 32 characters or more";
    public static final String AGENT_TOKEN = "an agent token for tests, 32 characters or more";

    private Api() {}

    public static RequestSpecification anonymous() {
        return given().basePath("/api/v1").contentType("application/json");
    }

    public static RequestSpecification admin() {
        return bearer(ADMIN_TOKEN);
    }

    /** Confirms whatever is dangerous, as {@link #admin} does, since most tests make drastic changes on purpose. */
    public static RequestSpecification bearer(String token) {
        return unconfirmed(token).queryParam("confirm", "true");
    }

    /** An admin whose dangerous changes are questioned. */
    public static RequestSpecification unconfirmed() {
        return unconfirmed(ADMIN_TOKEN);
    }

    public static RequestSpecification unconfirmed(String token) {
        return anonymous().header("Authorization", "Bearer " + token);
    }

    /** Returns the secret of a new token with this role, limited to these services if any are given. */
    public static String newToken(String role, String... services) {
        Map<String, Object> request = new HashMap<>(Map.of("name", unique(role), "role", role));
        if (services.length > 0) {
            request.put("services", services);
        }
        return newToken(ADMIN_TOKEN, request);
    }

    /** Returns the secret of a token that this one makes. */
    public static String newToken(String maker, Map<String, Object> request) {
        return bearer(maker)
                .body(request)
                .post("/tokens")
                .then()
                .statusCode(201)
                .extract()
                .path("secret");
    }

    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID();
    }

    /** JSON with single quotes for double, and %s for the values. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String json(String template, Object... values) {
        return template.replace('\'', '"').formatted(values);
    }

    /** Saves a policy for one service, and returns its revision. */
    public static int savePolicy(String name, String service, int failureRatePercent) {
        return admin().body(json(
                        "{'endpoint': 'payments/*', 'service': '%s', 'breaker': {'failureRatePercent': %s}}",
                        service, failureRatePercent))
                .put("/policies/" + name)
                .then()
                .statusCode(Matchers.oneOf(200, 201))
                .extract()
                .path("revision");
    }

    public static ValidatableResponse list(String route, String service) {
        return admin().queryParam("service", service).get(route).then().statusCode(200);
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(30)).pollInSameThread().untilAsserted(assertion);
    }

    public static void assertProblem(Response response, int status, String field, String detail) {
        response.then()
                .statusCode(status)
                .contentType("application/problem+json")
                .body("status", equalTo(status))
                .body("field", equalTo(field))
                .body("detail", containsString(detail));
    }
}
