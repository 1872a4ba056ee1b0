package dev.fusebox.controlplane.editing.imports;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ImportResourceTest {

    @Test
    void theReportNamesTheSavedPolicyWhoseSectionIsSwitchedOff() {
        String service = unique("service");
        String broader = unique("policy");
        savePolicy(broader, service, 50);
        Map<String, String> file = Map.of(
                "name", "a.yml", "text", "resilience4j.retry.instances: {'[payments/charge]': {maxAttempts: 2}}");

        admin().body(Map.of("service", service, "files", List.of(file)))
                .post("/imports")
                .then()
                .body(
                        "notes",
                        hasItem("payments/charge: the breaker of the saved policy " + broader
                                + " applies now. The import will switch it off."));
    }
}
