package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test stops an apply in its last statement of rows, with an uncommitted row of the same key. */
@QuarkusTest
class LargeApplyTest {
    private static final int POLICIES = 110;

    record Count(long count) {}

    private final String service = unique("shop");

    @Inject
    DataSource database;

    @Inject
    Sql sql;

    @AfterEach
    void deleteThePolicies() {
        admin().body(Map.of("items", List.of(), "service", service, "prune", true))
                .post("/applies?confirm=true")
                .then()
                .statusCode(200);
    }

    @Test
    void anOverrideReachesItsAgentWhileAnApplyIsOpenAndTheApplyFollows() throws Exception {
        try (FakeAgent agent = new FakeAgent(FakeAgent.hello(service, "one"));
                Connection blocker = database.getConnection()) {
            agent.nextSnapshot();
            CompletableFuture<Response> apply = startApplyBehind(blocker);

            Response order = admin().body(
                            Map.of("action", "force-open", "endpoint", "e-0", "service", service, "reason", "Drill"))
                    .post("/overrides");
            Snapshot during = agent.nextSnapshot();

            assertThat(apply).isNotDone();
            assertThat(during.getOverridesList()).anyMatch(one -> one.getId().equals(order.path("id")));
            blocker.rollback();
            int revision = apply.get().then().statusCode(200).extract().path("revision");
            Snapshot after = agent.next(message -> message.getSnapshot().getRevision() >= revision)
                    .getSnapshot();
            assertThat((long) revision).isGreaterThan(during.getRevision());
            assertThat(after.getPoliciesList())
                    .filteredOn(policy -> policy.getName().startsWith(service))
                    .hasSize(POLICIES);
            admin().delete("/overrides/" + order.path("id") + "?confirm=true")
                    .then()
                    .statusCode(200);
        }
    }

    @Test
    void anApplyThatManyOrdersOvertakeIsSavedOnceAfterThemAll() throws Exception {
        int lastOrder = 0;
        CompletableFuture<Response> apply;
        try (Connection blocker = database.getConnection()) {
            apply = startApplyBehind(blocker);
            for (int order = 0; order < POLICIES / 10 + 1; order++) {
                lastOrder = admin().body(Map.of("endpoint", "e-0", "service", service))
                        .post("/resets")
                        .path("revision");
            }
            list("/policies", service).body("items", empty());
            blocker.rollback();
        }

        int revision = apply.get().then().statusCode(200).extract().path("revision");

        assertThat(revision).isGreaterThan(lastOrder);
        list("/policies", service)
                .body("items", hasSize(POLICIES))
                .body("items.version", everyItem(equalTo(1)))
                .body("items.revision", everyItem(equalTo(revision)));
        list("/events", service)
                .body("items.findAll { it.type == 'policy-created' }", hasSize(POLICIES))
                .body("items.findAll { it.type == 'policy-created' }.revision", everyItem(equalTo(revision)));
    }

    private CompletableFuture<Response> startApplyBehind(Connection blocker) throws SQLException {
        blocker.setAutoCommit(false);
        try (Statement statement = blocker.createStatement()) {
            statement.execute("insert into policy_applied values ('" + service + "-0', 0)");
        }
        List<Map<String, String>> items = IntStream.range(0, POLICIES)
                .mapToObj(index -> Map.of("name", service + "-" + index, "endpoint", "e-" + index, "service", service))
                .toList();
        CompletableFuture<Response> apply = CompletableFuture.supplyAsync(
                () -> admin().body(Map.of("items", items)).post("/applies"));
        eventually(() -> assertThat(sql.query(Count.class, """
                        select count(*) from pg_stat_activity
                        where wait_event_type = 'Lock' and query like 'insert into policy_applied%'
                        """)).containsExactly(new Count(1)));
        return apply;
    }
}
