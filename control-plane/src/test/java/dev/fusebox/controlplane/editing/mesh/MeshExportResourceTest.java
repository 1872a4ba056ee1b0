package dev.fusebox.controlplane.editing.mesh;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class MeshExportResourceTest {

    @Test
    void aSavedPolicyIsExportedAndARouteInTheRequestWinsOverTheFile() {
        String service = unique("service");
        String policy = unique("policy");
        savePolicy(policy, service, 50);

        admin().body(Map.of(
                        "format",
                        "envoy-gateway",
                        "service",
                        service,
                        "hostsFile",
                        "payments: {route: old}",
                        "routes",
                        Map.of("payments", "new")))
                .post("/mesh-exports")
                .then()
                .statusCode(200)
                .body("resources", equalTo(1))
                .body("yaml", containsString("name: new"))
                .body(
                        "findings.find { it.field == 'breaker.failureRatePercent' && it.outcome == 'approximated' }.policies",
                        hasItem(policy));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                           | format
            {"format": "linkerd"}                        | format
            {"format": "istio", "hosts": {"a": null}}    | hosts
            {"format": "istio", "hosts": {"a": "b c"}}   | hosts
            {"format": "istio", "hostsFile": "a: [b"}    | hostsFile
            {"format": "istio", "serviceLabel": "a b"}   | serviceLabel
            """)
    void aBadRequestNamesItsField(String body, String field) {
        admin().body(body).post("/mesh-exports").then().statusCode(400).body("field", equalTo(field));
    }
}
