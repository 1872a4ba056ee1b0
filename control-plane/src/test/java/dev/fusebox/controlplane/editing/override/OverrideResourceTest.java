package dev.fusebox.controlplane.editing.override;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class OverrideResourceTest {
    private final String service = unique("service");

    @Test
    void anOverrideLastsHalfAnHourUnlessToldOtherwiseAndEveryStepIsAudited() {
        JsonPath started = start("'percent': 25")
                .then()
                .statusCode(201)
                .body("author", equalTo("admin"))
                .extract()
                .jsonPath();
        String path = "/overrides/" + started.getString("id");
        assertThat(Duration.between(
                        Instant.parse(started.getString("createdAt")), Instant.parse(started.getString("expiresAt"))))
                .hasMinutes(30);

        admin().body(json("{'ttl': 'unlimited', 'percent': 50}"))
                .patch(path)
                .then()
                .statusCode(200);
        list("/overrides", service).body("items.percent", contains(50f), "items[0].expiresAt", nullValue());
        admin().queryParam("reason", "over").delete(path).then().statusCode(200);

        list("/overrides", service).body("items", empty());
        assertProblem(admin().delete(path), 404, null, "released");
        list("/events", service)
                .body("items.type", contains("override-released", "override-changed", "override-started"))
                .body(
                        "items[0].author",
                        equalTo("admin"),
                        "items.reason",
                        contains("over", "drill", "drill"),
                        "items[0].action",
                        equalTo("force-open"));
    }

    @Test
    void anExpiredOverrideLeavesTheListAndEntersTheTimeline() {
        String expiresAt = start("'ttl': '1s'").path("expiresAt");

        eventually(() -> list("/events", service)
                .body("items[0].type", equalTo("override-expired"), "items[0].time", equalTo(expiresAt)));

        list("/overrides", service).body("items", empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'action': 'open', 'endpoint': 'e', 'reason': 'r'}                        | action   | force-open
            {'action': 'force-open', 'endpoint': 'e'}                                 | reason   | required
            {'action': 'force-open', 'endpoint': 'e', 'reason': ' '}                  | reason   | empty
            {'action': 'force-open', 'reason': 'r'}                                   | endpoint | required
            {'action': 'force-open', 'endpoint': 'e', 'reason': 'r', 'ttl': 30}       | ttl      | with a unit
            {'action': 'force-open', 'endpoint': 'e', 'reason': 'r', 'percent': 0}    | percent  | to 100
            {'action': 'force-close', 'endpoint': 'e', 'reason': 'r', 'percent': 5}   | percent  | only to force-open
            {'action': 'force-open', 'endpoint': 'e', 'reason': 'r', 'servce': 's'}   | servce   | did you mean service?
            {'action': 'force-open', 'endpoint': 'e', 'reason': 'r', 'service': ''}   | service  | empty
            """)
    void aBadOrderIsRefusedByField(String body, String field, String detail) {
        assertProblem(admin().body(json(body)).post("/overrides"), 400, field, detail);

        admin().queryParam("endpoint", "e").get("/overrides").then().body("items", empty());
    }

    @Test
    void anIdThatIsNoIdIsNotFound() {
        assertProblem(admin().delete("/overrides/7"), 404, null, "no active override");
    }

    private Response start(String more) {
        return admin().body(json(
                        "{'action': 'force-open', 'endpoint': 'payments/*', 'service': '%s', 'reason': 'drill', " + more
                                + "}",
                        service))
                .post("/overrides");
    }

    @Test
    void anExtensionAddsToItsEndAndNotToNow() {
        Response started = admin().body(
                        Map.of("action", "no-retries", "endpoint", unique("e"), "reason", "r", "ttl", "4h"))
                .post("/overrides");
        String path = "/overrides/" + started.path("id");

        String end = admin().body(Map.of("extendBy", "30m")).patch(path).path("expiresAt");

        assertThat(Instant.parse(end))
                .isEqualTo(Instant.parse(started.path("expiresAt")).plusSeconds(1800));
        assertProblem(admin().body(Map.of("extendBy", "1m", "ttl", "1m")).patch(path), 400, "extendBy", "together");
        admin().delete(path);
    }
}
