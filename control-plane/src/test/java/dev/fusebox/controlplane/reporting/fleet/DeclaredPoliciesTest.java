package dev.fusebox.controlplane.reporting.fleet;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.Hello;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeclaredPoliciesTest {
    private final String service = unique("service");

    @Inject
    Retention retention;

    @Inject
    DeclaredPolicies declared;

    @Inject
    Sql sql;

    @Test
    void theyBeatAPrefixAndLoseToAPolicyForTheirName() {
        String broad = unique("broad");
        String exact = unique("exact");
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(declaring("payments", 7));
            admin().body(json("{'endpoint': '*', 'service': '%s', 'breaker': {}, 'retry': {}}", service))
                    .put("/policies/" + broad);
            eventually(() -> effective()
                    .body("items.declared", contains(true, false))
                    .body("items.sections", contains(List.of("breaker"), List.of("retry"))));

            admin().body(json("{'endpoint': 'payments', 'service': '%s', 'breaker': {}}", service))
                    .put("/policies/" + exact);

            effective().body("items.declared", contains(false, true, false)).body("items[1].sections", empty());
        } finally {
            admin().delete("/policies/" + broad);
            admin().delete("/policies/" + exact);
        }
    }

    @Test
    void theNumbersAreThoseOfTheNewestInstanceThatIsPresent() {
        try (FakeAgent newer = new FakeAgent(hello(service, "2").setUptimeMs(60_000));
                FakeAgent older = new FakeAgent(hello(service, "1").setUptimeMs(120_000))) {
            newer.report(declaring("payments", 9).setDeclaredWarning("Not quite"));
            eventually(() -> effective().body("items.policy.description", contains("Not quite")));
            older.report(declaring("payments", 7));
            older.report(declaring("stock", 7));
            eventually(() -> effective("stock").body("items.policy.breaker.windowCalls", contains(7)));
            retention.prune();
            effective().body("items.policy.breaker.windowCalls", contains(9));

            newer.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
            eventually(() -> {
                retention.prune();
                effective().body("items.policy.breaker.windowCalls", contains(7));
            });

            try (FakeAgent withGuards = new FakeAgent(hello(service, "3"))) {
                withGuards.report("payments", BreakerState.BREAKER_STATE_CLOSED);
                older.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
                eventually(() -> {
                    retention.prune();
                    effective().body("items", empty());
                });
            }
        }
    }

    @Test
    void anInstanceThatChangesItsNumbersIsShownWithItsLatestAndTheOthersArePruned() {
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            for (int window : List.of(7, 8, 9, 7)) {
                agent.report(declaring("payments", window));
                eventually(() -> effective().body("items.policy.breaker.windowCalls", contains(window)));
            }

            retention.prune();

            assertThat(sql.query(
                            DeclaredPolicies.Row.class,
                            "select service, endpoint, policy from declared_policy where service = ?",
                            service))
                    .hasSize(1);
            effective().body("items.policy.breaker.windowCalls", contains(7));
        }
    }

    @Test
    void anOlderInstanceDoesNotBringBackWhatTheNewestHasReplaced() {
        try (FakeAgent newer = new FakeAgent(hello(service, "2").setUptimeMs(60_000));
                FakeAgent older = new FakeAgent(hello(service, "1").setUptimeMs(120_000))) {
            newer.report(declaring("payments", 7));
            newer.report(declaring("payments", 9));
            eventually(() -> effective().body("items.policy.breaker.windowCalls", contains(9)));

            older.report(declaring("payments", 7));
            older.report(declaring("stock", 7));

            eventually(() -> effective("stock").body("items.policy.breaker.windowCalls", contains(7)));
            effective().body("items.policy.breaker.windowCalls", contains(9));
        }
    }

    @Test
    void aChangeOnANewStreamIsShownThoughItsStartIsWorkedOutALittleEarlier() {
        Hello hello = hello(service, "1").build();
        AgentIdentity first = AgentIdentity.of(hello, null, Instant.now());
        AgentIdentity again = AgentIdentity.of(hello, null, first.startedAt().minusMillis(300));
        declared.note(first, declaring("payments", 7).build(), Instant.now());
        eventually(() -> effective().body("items.policy.breaker.windowCalls", contains(7)));

        declared.note(again, declaring("payments", 9).build(), Instant.now());

        eventually(() -> effective().body("items.policy.breaker.windowCalls", contains(9)));
    }

    @Test
    void oneForAnotherEndpointEndsTheStream() {
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(declaring("*", 7).setEndpoint("payments"));

            assertThat(agent.awaitEnd().getDescription())
                    .contains("The policy declared for payments must name just that endpoint");
        }
    }

    private ValidatableResponse effective() {
        return effective("payments");
    }

    private ValidatableResponse effective(String endpoint) {
        return admin().queryParams("service", service, "endpoint", endpoint)
                .get("/effective-policy")
                .then();
    }

    private static EndpointState.Builder declaring(String endpoint, int window) {
        Policy own = Policy.builder("resilience4j", endpoint)
                .breaker(BreakerPolicy.builder().windowCalls(window).build())
                .build();
        return EndpointState.newBuilder()
                .setEndpoint(endpoint)
                .setState(BreakerState.BREAKER_STATE_CLOSED)
                .setDeclared(PolicyMessages.toMessage(new VersionedPolicy(own, VersionedPolicy.FROM_CODE)));
    }
}
