package dev.fusebox.controlplane;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The store is filled by SQL to just below each limit, and the API takes it to the limit and past it. */
@QuarkusTest
class LimitsTest {
    private final String service = unique("service");

    @Inject
    Sql sql;

    @BeforeEach
    void makeVersionsToFillWith() {
        sql.update("""
                insert into policy_version (revision, name, version, author, created_at)
                select 0, 'filling-' || n, 1, 'admin', now() from generate_series(1, 9999) n
                """);
    }

    @AfterEach
    void removeTheFilling() {
        sql.update("delete from policy where name like 'filling-%'");
        sql.update("delete from policy_version where name like 'filling-%'");
        sql.update("delete from override where reason = 'filling'");
    }

    @Test
    void theTenThousandthPolicyIsTheLastButCanStillBeEdited() {
        sql.update(
                "insert into policy select 'filling-' || n, 'e' || n, ?, 1, 1 from generate_series((select count(*) from policy) + 1, 9999) n",
                service);
        String last = unique("policy");
        savePolicy(last, service, 10);

        assertProblem(
                admin().body(json("{'endpoint': 'more', 'service': '%s'}", service))
                        .put("/policies/" + unique("policy")),
                409,
                null,
                "10,000");

        savePolicy(last, service, 20);
    }

    @Test
    void aPolicyThatWouldTakeItsServicePastEightMegabytesLeavesNoTrace() {
        sql.update("insert into policy values ('filling-1', 'e', ?, 1, ?)", service, (8 << 20) - 10);
        String name = unique("policy");

        assertProblem(
                admin().body(json("{'endpoint': 'more', 'service': '%s'}", service))
                        .put("/policies/" + name),
                409,
                null,
                "8 MB");

        list("/events", service).body("items", empty());
        assertProblem(admin().get("/policies/" + name + "/history"), 404, null, name);
    }

    @Test
    void theThousandthOverrideIsTheLast() {
        sql.update("""
                insert into override (id, action, endpoint, service, reason, author, created_at, updated_at, created_revision, revision)
                select gen_random_uuid(), 'no-retries', 'e', ?, 'filling', 'admin', now(), now(), 0, 0
                from generate_series((select count(*) from override) + 1, 999)
                """, service);
        String order = json("{'action': 'no-retries', 'endpoint': 'e', 'service': '%s', 'reason': 'filling'}", service);

        admin().body(order).post("/overrides").then().statusCode(201);

        assertProblem(admin().body(order).post("/overrides"), 409, null, "1,000");
    }
}
