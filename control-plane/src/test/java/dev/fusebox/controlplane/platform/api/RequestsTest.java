package dev.fusebox.controlplane.platform.api;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.anonymous;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.fusebox.Policy;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RequestsTest {
    @Test
    void aWrongMethodIsToldTheRightOnes() {
        admin().post("/policies/any").then().statusCode(405).header("Allow", "DELETE, GET, HEAD, PUT");
        admin().put("/resets").then().statusCode(405).header("Allow", "POST");
    }

    @Test
    void countsAreRefusedOnEveryRouteBeforeAnythingIsBuilt() {
        String many = "{\"items\": [" + "{},".repeat(20_000) + "{}]}";
        String wide = "{\"items\": [" + ("[" + "0,".repeat(999) + "0],").repeat(1000) + "0]}";

        assertProblem(admin().body(many).post("/diffs"), 413, null, "20,000 entries");
        assertProblem(admin().body(many).post("/overrides"), 413, null, "20,000 entries");
        assertProblem(admin().body(wide).post("/diffs"), 413, null, "1,000,000 values");
        assertProblem(admin().body("[".repeat(30) + "]".repeat(30)).post("/resets"), 413, null, "20 levels");
        assertProblem(anonymous().body(" ".repeat(9000)).post("/session"), 413, null, "8 kB");
    }

    @Test
    void aDurationOfEndlessPartsIsRefusedButOpensIfItWasSaved() {
        Map<String, Object> policy =
                Map.of("name", "endless", "endpoint", "endless", "timeout", Map.of("total", "1s".repeat(400_000)));

        assertProblem(admin().body(policy).put("/policies/endless"), 400, "timeout.total", "at most 64 characters");
        assertThat(Policy.fromSavedMap(policy).timeout().orElseThrow().total()).contains(Duration.ofSeconds(400_000));
    }

    @Test
    void aSearchFindsCapitalsBeyondAscii() {
        String service = unique("service");
        String name = unique("policy");
        admin().body(Map.of("endpoint", "Überweisung/ΣΤΟΑ", "service", service)).put("/policies/" + name);
        Function<String, ValidatableResponse> search = route -> admin().queryParam("service", service)
                .queryParam("search", "überweisung τοα")
                .get(route)
                .then();

        search.apply("/policies").body("items.name", contains(name));
        search.apply("/events").body("items.policy", contains(name));
        admin().delete("/policies/" + name);
        search.apply("/deleted-policies").body("items.name", contains(name));
    }
}
