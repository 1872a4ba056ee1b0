package dev.fusebox.controlplane.delivery.stream;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Refusal;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeliveryTest {
    private final String service = unique("service");
    private final String policy = unique("policy");

    @Inject
    Catalogs catalogs;

    @Test
    void aChangeIsPendingUntilEachInstanceHasAcknowledgedIt() throws InterruptedException {
        try (FakeAgent quick = inSync("quick");
                FakeAgent slow = inSync("slow")) {
            int revision = savePolicy(policy, service, 30);
            list("/agents", service).body("items.status", contains("pending", "pending"));

            Snapshot snapshot = quick.nextSnapshot();
            quick.acknowledge(snapshot);

            assertThat(PolicyMessages.fromMessage(snapshot.getPolicies(0))
                            .policy()
                            .breaker()
                            .orElseThrow()
                            .failureRatePercent())
                    .isEqualTo(30);
            eventually(() -> rollout(revision)
                    .body("applied", equalTo(1), "total", equalTo(2), "waiting.instance", contains("slow")));
            slow.acknowledge(slow.nextSnapshot());
            eventually(() -> rollout(revision).body("applied", equalTo(2), "waiting", empty()));
        }
    }

    @Test
    void aChangeToAnotherServiceSendsNothingAndLeavesItInSync() throws InterruptedException {
        try (FakeAgent agent = inSync("1")) {
            savePolicy(unique("policy"), unique("other"), 30);
            list("/agents", service).body("items.status", contains("in-sync"));

            savePolicy(policy, service, 30);

            assertThat(agent.nextSnapshot().getPoliciesList())
                    .extracting(sent -> sent.getName())
                    .containsExactly(policy);
        }
    }

    @Test
    void anOverrideTravelsWithoutThePoliciesThatTheAgentHas() throws InterruptedException {
        try (FakeAgent agent = inSync("1")) {
            int revision = savePolicy(policy, service, 30);
            agent.acknowledge(agent.nextSnapshot());
            eventually(() -> rollout(revision).body("applied", equalTo(1)));

            admin().body(json("{'action': 'no-retries', 'endpoint': '*', 'service': '%s', 'reason': 'r'}", service))
                    .post("/overrides");

            assertThat(agent.nextSnapshot())
                    .returns(true, Snapshot::getSamePolicies)
                    .returns(0, Snapshot::getPoliciesCount)
                    .returns(1, Snapshot::getOverridesCount);
        }
    }

    @Test
    void anAgentThatComesBackIsSentThePoliciesOnlyIfTheyHaveChanged() throws InterruptedException {
        savePolicy(policy, service, 30);
        Snapshot first;
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            first = agent.next(message -> hasOwnPolicy(message.getSnapshot())).getSnapshot();
        }
        Applied.Builder holding = Applied.newBuilder()
                .setRevision(first.getRevision())
                .setRevisionId(first.getRevisionId())
                .setRevisionTimeMs(first.getRevisionTimeMs())
                .setContentId(first.getContentId())
                .setPoliciesId(first.getPoliciesId());
        admin().body(json("{'action': 'no-retries', 'endpoint': '*', 'service': '%s', 'reason': 'r'}", service))
                .post("/overrides");
        catalogs.latest();

        try (FakeAgent agent = new FakeAgent(hello(service, "1").setHolding(holding))) {
            assertThat(agent.nextSnapshot())
                    .returns(true, Snapshot::getSamePolicies)
                    .returns(1, Snapshot::getOverridesCount);
        }
        savePolicy(policy, service, 40);
        catalogs.latest();
        try (FakeAgent agent = new FakeAgent(hello(service, "1").setHolding(holding))) {
            assertThat(agent.nextSnapshot()).matches(this::hasOwnPolicy);
        }
    }

    @Test
    void aRefusalIsShownWithItsReasonAndTheNextVersionStillComes() throws InterruptedException {
        try (FakeAgent agent = inSync("1")) {
            int revision = savePolicy(policy, service, 30);

            agent.acknowledge(
                    agent.nextSnapshot(),
                    Refusal.newBuilder().setPolicy(policy).setReason("too new").build());

            eventually(() -> list("/agents", service).body("items.status", contains("refused")));
            rollout(revision).body("applied", equalTo(0), "waiting.reason", contains("too new"));
            savePolicy(policy, service, 40);
            assertThat(agent.nextSnapshot().getPolicies(0).getVersion()).isEqualTo(2);
        }
    }

    @Test
    void aDeadInstanceIsUnreachableAndNeverApplied() throws InterruptedException {
        inSync("1").close();
        eventually(() -> list("/agents", service).body("items.status", contains("unreachable")));

        rollout(savePolicy(policy, service, 30)).body("applied", equalTo(0), "waiting.status", contains("unreachable"));
    }

    @Test
    void aNewInstanceInheritsOverridesButNotResets() throws InterruptedException {
        try (FakeAgent early = inSync("early")) {
            admin().body(json(
                            "{'action': 'force-open', 'endpoint': 'payments/*', 'service': '%s', 'reason': 'r'}",
                            service))
                    .post("/overrides");
            reset("first/*");
            assertThat(early.next(ServerMessage::hasReset).getReset().getEndpoint())
                    .isEqualTo("first/*");

            try (FakeAgent late = new FakeAgent(hello(service, "late"))) {
                ServerMessage first = late.next(ServerMessage::hasSnapshot);
                reset("second/*");

                assertThat(first.getSnapshot().getOverrides(0).getExpiresAtMs() - first.getServerTimeMs())
                        .isBetween(1_700_000L, 1_800_000L);
                assertThat(late.next(ServerMessage::hasReset).getReset().getEndpoint())
                        .isEqualTo("second/*");
            }
        }
    }

    @Test
    void aSilentAgentGetsHeartbeatsAndIsThenDropped() throws InterruptedException {
        try (FakeAgent agent = inSync("1")) {
            agent.next(ServerMessage::hasHeartbeat);

            assertThat(agent.awaitEnd().getDescription()).contains("silent");
        }
    }

    @Test
    void aHelloThatCannotBeStoredEndsTheStreamWithItsCause() {
        try (FakeAgent agent = new FakeAgent(hello(service, "nul\0"))) {
            assertThat(agent.awaitEnd().getDescription()).startsWith("instance must be printable");
        }
    }

    private boolean hasOwnPolicy(Snapshot snapshot) {
        return snapshot.getPoliciesList().stream()
                .anyMatch(sent -> sent.getName().equals(policy));
    }

    private FakeAgent inSync(String instance) throws InterruptedException {
        FakeAgent agent = new FakeAgent(hello(service, instance));
        agent.acknowledge(agent.nextSnapshot());
        eventually(() -> admin().queryParams("service", service, "instance", instance)
                .get("/agents")
                .then()
                .body("items.status", contains("in-sync")));
        return agent;
    }

    private void reset(String endpoint) {
        int revision = admin().body(json("{'endpoint': '%s', 'service': '%s'}", endpoint, service))
                .post("/resets")
                .then()
                .statusCode(200)
                .extract()
                .path("revision");
        admin().queryParam("revision", revision).get("/rollouts").then().body("items", empty());
    }

    private static ValidatableResponse rollout(int revision) {
        return admin().queryParam("revision", revision).get("/rollouts").then().rootPath("items[0]");
    }
}
