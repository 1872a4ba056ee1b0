package dev.fusebox.controlplane.reporting.fleet;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Goodbye;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SilenceTest {
    private final String service = unique("service");

    @Inject
    Sql sql;

    @Inject
    Retention retention;

    @Test
    void aServiceWhoseInstancesAllWentSilentStaysInViewUntilItIsDismissed() {
        crash("1");
        crash("2");
        passDays(2);
        retention.prune();

        list("/agents", service).body("items.status", contains("departed", "departed"));
        list("/circuits", service).body("items.state", contains("unknown"), "items[0].instances.unknown", equalTo(2));
        admin().queryParam("revision", savePolicy(unique("policy"), service, 10))
                .get("/rollouts")
                .then()
                .body("items[0].total", equalTo(0), "items[0].silentServices", contains(service));
        admin().get("/fleet").then().body("silentServices.service", hasItem(service));

        admin().body(Map.of("service", service)).post("/dismissals").then().statusCode(204);

        list("/circuits", service).body("items", empty());
        assertProblem(
                admin().body(Map.of("service", service)).post("/dismissals"), 404, "service", "no silent service");
        retention.prune();
        list("/agents", service).body("items", empty());
    }

    @Test
    void whenItReturnsTheSilentInstancesLeaveNoGhostAlsoAfterAGoodbye() {
        crash("old");
        passDays(1);

        try (FakeAgent returned = reporting("new")) {
            list("/circuits", service).body("items[0].instances.unknown", equalTo(0));
            returned.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));

            eventually(() -> list("/circuits", service).body("items", empty()));
        }
        admin().get("/fleet").then().body("silentServices.service", not(hasItem(service)));
    }

    @Test
    void theAgentsOfAReplicaThatStopsRenewingItsLeaseAreUnreachable() {
        crash("1");
        UUID replica = UUID.randomUUID();
        sql.update("insert into replica values (?, 1, now() + interval '1 hour')", replica);
        sql.update(
                "update agent set replica_id = ?, last_heard = now() - interval '1 hour' where service = ?",
                replica,
                service);
        eventually(() -> list("/circuits", service).body("items.state", contains("closed")));

        sql.update("update replica set last_seen = now() - interval '11 seconds' where id = ?", replica);

        list("/agents", service).body("items.status", contains("unreachable"));
    }

    @Test
    void whenTheDatabaseHasLostTheFleetItIsWrittenAgain() {
        try (FakeAgent agent = reporting("1")) {
            sql.update("delete from agent where service = ?", service);
            sql.update("update replica set beat = 0");

            eventually(() -> list("/circuits", service).body("items.state", contains("closed")));
        }
    }

    private FakeAgent reporting(String instance) {
        FakeAgent agent = new FakeAgent(hello(service, instance));
        agent.report(EndpointState.newBuilder().setEndpoint("e").setState(BreakerState.BREAKER_STATE_CLOSED));
        eventually(() -> list("/circuits", service).body("items.instances.closed", contains(1)));
        return agent;
    }

    private void crash(String instance) {
        reporting(instance).close();
        eventually(() -> list("/circuits", service).body("items.state", contains("unknown")));
    }

    private void passDays(int days) {
        sql.update("update agent set last_heard = last_heard - ? * interval '1 day' where service = ?", days, service);
    }
}
