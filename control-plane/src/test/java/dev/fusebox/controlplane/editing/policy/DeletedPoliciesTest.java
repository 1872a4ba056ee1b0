package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeletedPoliciesTest {
    @Test
    void aDeletedPolicyIsListedWithItsLastVersionUntilItIsBroughtBack() {
        String service = unique("shop");
        String first = service + "-first";
        String second = service + "-second";
        savePolicy(first, service, 10);
        savePolicy(first, service, 20);
        admin().delete("/policies/" + first).then().statusCode(200);
        savePolicy(second, service, 30);
        admin().delete("/policies/" + second).then().statusCode(200);

        list("/deleted-policies", service)
                .body("items.name", contains(second, first))
                .body("items.deletedBy", contains("admin", "admin"))
                .body("items.lastVersion", contains(1, 2))
                .body("items.policy.breaker.failureRatePercent", contains(30, 20));
        admin().queryParam("search", "FIRST " + service)
                .get("/deleted-policies")
                .then()
                .body("items.name", contains(first));
        String cursor = admin().get("/deleted-policies?limit=1&service=" + service)
                .then()
                .body("items.name", contains(second))
                .extract()
                .path("nextCursor");
        admin().get("/deleted-policies?limit=1&service=" + service + "&cursor=" + cursor)
                .then()
                .body("items.name", contains(first))
                .body("nextCursor", nullValue());

        admin().post("/policies/" + first + "/rollback").then().statusCode(200);
        list("/deleted-policies", service).body("items.name", contains(second));
    }
}
