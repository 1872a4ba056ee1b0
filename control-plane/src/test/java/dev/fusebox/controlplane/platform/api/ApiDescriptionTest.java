package dev.fusebox.controlplane.platform.api;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ApiDescriptionTest {

    @Test
    void theCopyThatTheDashboardIsBuiltFromIsWhatTheServerServes() throws IOException {
        ObjectMapper json = new ObjectMapper();

        JsonNode served = json.readTree(given().get("/q/openapi?format=json").asString());

        assertThat(json.readTree(Path.of("openapi.json").toFile()))
                .withFailMessage(
                        "The API has changed. In control-plane, copy target/openapi/openapi.json over openapi.json.")
                .isEqualTo(served);
    }

    @Test
    void anUnknownRouteOrMethodIsAProblemToo() {
        assertProblem(admin().get("/nothing"), 404, null, "/q/openapi");
        assertProblem(admin().delete("/circuits"), 405, null, "method");
    }

    @Test
    void metricsAreAtTheUsualPath() {
        given().accept("text/plain")
                .get("/q/metrics")
                .then()
                .statusCode(200)
                .body(containsString("jvm_memory_used_bytes"));
    }
}
