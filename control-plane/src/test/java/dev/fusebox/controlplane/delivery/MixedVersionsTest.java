package dev.fusebox.controlplane.delivery;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unconfirmed;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.PastTraffic;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.Policy;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The database holds what only a newer release could have stored, and the agents differ in what they can do. */
@QuarkusTest
class MixedVersionsTest {
    private final String service = unique("service");
    private final String name = unique("policy");

    @Inject
    Sql sql;

    @Inject
    Revisions revisions;

    @Inject
    Lineages lineages;

    @Inject
    PastTraffic past;

    private long revision;

    @BeforeEach
    void saveAsANewerRelease() {
        savePolicy(name, service, 30);
        revision = asNewerReplica(number -> sql.update(
                "update policy_version set revision = ?, definition = jsonb_set(definition, '{breaker,mood}', '\"calm\"') || ?::jsonb where name = ?",
                number,
                json("{'quota': {'calls': 5}, 'steward': 'team'}"),
                name));
    }

    @AfterEach
    void deleteIt() {
        admin().delete("/policies/" + name).then().statusCode(200);
    }

    @Test
    void eachAgentGetsThePartsThatItDeclaresAndThoseThatLackSomeAreNamed() throws InterruptedException {
        try (FakeAgent older = new FakeAgent(hello(service, "older").addCapabilities("breaker.mood"));
                FakeAgent newer = new FakeAgent(
                        hello(service, "newer").addAllCapabilities(List.of("breaker.mood", "quota", "quota.calls")))) {
            Policy reduced = ownPolicyOf(older);
            Policy whole = ownPolicyOf(newer);

            assertThat(reduced.getDefinition().getFieldsMap())
                    .containsOnlyKeys("name", "endpoint", "service", "breaker");
            assertThat(reduced.getDefinition()
                            .getFieldsOrThrow("breaker")
                            .getStructValue()
                            .getFieldsMap())
                    .containsKeys("failureRatePercent", "mood");
            assertThat(reduced.getLeftOutList()).containsExactly("quota");
            assertThat(whole.getDefinition().getFieldsMap()).containsKey("quota");
            eventually(() -> list("/agents", service)
                    .body("items.instance", contains("older", "newer"), "items.status", contains("partial", "in-sync"))
                    .body("items[0].missing.part", contains("quota"), "items[0].missing[0].policies", contains(name)));
            admin().get("/rollouts?revision=" + revision)
                    .then()
                    .body("items[0].applied", equalTo(1), "items[0].pending", equalTo(0))
                    .body("items[0].waiting.reason", contains("its agent lacks quota"));
        }
    }

    @Test
    void thePolicyIsShownWholeAndAnEditThatWouldDropAPartIsQuestioned() {
        admin().get("/policies/" + name).then().body("quota.calls", equalTo(5));
        admin().get("/policy-checks").then().statusCode(200);

        unconfirmed()
                .body(json(
                        "{'endpoint': 'payments/*', 'service': '%s', 'breaker': {'failureRatePercent': 30}}", service))
                .put("/policies/" + name)
                .then()
                .statusCode(409)
                .body("risks", contains(containsString("breaker.mood")));
    }

    @Test
    void anUnknownActionEventAndForeignKeyHoldUpNoOverride() throws InterruptedException {
        asNewerReplica(number -> {
            sql.update("""
                    insert into override (id, action, endpoint, service, reason, author, created_at, updated_at, created_revision, revision)
                    values (gen_random_uuid(), 'force-sideways', '*', ?, 'r', 'a', now(), now(), ?, ?)
                    """, service, number, number);
            sql.update(
                    "insert into event (type, time, service, details) values ('quota-spent', now(), ?, '{}')", service);
            sql.update("alter table policy add column reviewed_in bigint references revision");
        });
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.nextSnapshot();
            admin().body(Map.of("action", "force-open", "endpoint", "a", "service", service, "reason", "r"))
                    .post("/overrides")
                    .then()
                    .statusCode(201);

            assertThat(agent.next(message -> message.getSnapshot().getOverridesCount() == 2)
                            .getSnapshot()
                            .getOverridesList())
                    .extracting(OverrideOrder::getAction)
                    .containsExactly("force-sideways", "force-open");
            assertThat(lineages.isWhole()).isTrue();
            Object newer = sql.query(Map.class, "select id from override where action = 'force-sideways'")
                    .get(0)
                    .get("id");
            admin().delete("/overrides/" + newer).then().statusCode(409);
            list("/overrides", service).body("items.action", contains("force-open"));
            list("/events", service).body("items.type", contains("override-started", "policy-created"));
        } finally {
            sql.update("alter table policy drop column reviewed_in");
            sql.update("delete from override where action = 'force-sideways'");
        }
    }

    @Test
    void anUnknownCounterLeavesTheOthers() {
        past.add(
                new CircuitName(service, "a"),
                name,
                PastTraffic.singleCalls(3, Duration.ofSeconds(1), Counter.FAILURES),
                Instant.now());
        for (String table : List.of("traffic", "traffic_minute", "traffic_hour")) {
            assertThat(sql.update(
                            "update " + table
                                    + " set counts = counts || '{\"rejected-by-quota\": 7}' where service = ?",
                            service))
                    .isPositive();
        }

        List<Float> failures = admin().queryParam("service", service)
                .get("/traffic?endpoint=a")
                .then()
                .statusCode(200)
                .extract()
                .path("points.failures");

        assertThat(failures).anyMatch(rate -> rate != null && rate > 0);
    }

    private Policy ownPolicyOf(FakeAgent agent) throws InterruptedException {
        Snapshot snapshot = agent.next(message -> message.getSnapshot().getRevision() >= revision)
                .getSnapshot();
        agent.acknowledge(snapshot);
        return snapshot.getPoliciesList().stream()
                .filter(policy -> policy.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private long asNewerReplica(LongConsumer write) {
        return QuarkusTransaction.requiringNew().call(() -> {
            long number = revisions
                    .issue(List.of(new Scope("*", service, null)), List.of(name), null)
                    .number();
            write.accept(number);
            return number;
        });
    }
}
