package dev.fusebox.controlplane.reporting.circuit;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.protocol.v1.BreakerState;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A service that calls two ports of one host. The pages must match endpoints as its agent does. */
@QuarkusTest
class PortsTest {
    private final String service = unique("shop");
    private final String host = unique("legacy");
    private final String first = host + ":8081/GET";
    private final String second = host + ":8082/GET";

    private FakeAgent agent;

    @BeforeEach
    void call() {
        agent = new FakeAgent(hello(service, "1"));
        agent.report(first, BreakerState.BREAKER_STATE_CLOSED);
        agent.report(second, BreakerState.BREAKER_STATE_CLOSED);
        eventually(() -> get("/circuits", Map.of("service", service)).body("total", equalTo(2)));
    }

    @AfterEach
    void leave() {
        agent.close();
    }

    @Test
    void aPolicyForTheHostAppliesToEachPortUnlessOneNamesThePort() {
        String forHost = save(host + "/*");
        String forPort = save(host + ":8081/*");

        get("/effective-policy", Map.of("service", service, "endpoint", first))
                .body("items.policy.name", contains(forPort, forHost));
        get("/effective-policy", Map.of("service", service, "endpoint", second))
                .body("items.policy.name", contains(forHost));
        get("/events", Map.of("service", service, "endpoint", second, "covering", true, "search", host))
                .body("items.policy", contains(forHost));
    }

    @Test
    void aPreviewAndAFilterOfTheHostReachEachPort() {
        eventually(() -> get("/matches", Map.of("endpoint", host + "/GET"))
                .body("endpoints", contains(first, second), "instances", equalTo(1)));
        get("/matches", Map.of("endpoint", host + ":8082/*")).body("endpoints", contains(second));
        get("/circuits", Map.of("dependency", host))
                .body("items.dependency", containsInAnyOrder(host + ":8081", host + ":8082"));
        get("/circuits", Map.of("dependency", host + ":8081")).body("items.endpoint", contains(first));
    }

    @Test
    void aPreviewForOnePortNamesTheExactOverrideOfTheHostThatWouldWin() {
        String id = admin().body(
                        Map.of("action", "force-close", "endpoint", host + "/GET", "service", service, "reason", "r"))
                .post("/overrides")
                .path("id");

        get("/matches", Map.of("endpoint", host + ":8081/*")).body("outrankedBy.id", contains(id));
        admin().delete("/overrides/" + id);
    }

    private String save(String endpoint) {
        String name = unique("policy");
        admin().body(json("{'endpoint': '%s', 'service': '%s', 'breaker': {}}", endpoint, service))
                .put("/policies/" + name);
        return name;
    }

    private static ValidatableResponse get(String path, Map<String, ?> parameters) {
        return admin().queryParams(parameters).get(path).then().statusCode(200);
    }
}
