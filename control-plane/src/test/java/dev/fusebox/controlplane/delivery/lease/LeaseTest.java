package dev.fusebox.controlplane.delivery.lease;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.nullValue;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.CircuitReport;
import dev.fusebox.protocol.v1.FleetVerdict;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.LeaseRequests;
import dev.fusebox.protocol.v1.LimitName;
import dev.fusebox.protocol.v1.Outcomes;
import dev.fusebox.protocol.v1.PolicyVersion;
import dev.fusebox.protocol.v1.PoolRules;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.ShareLease;
import dev.fusebox.protocol.v1.ShareRequest;
import dev.fusebox.protocol.v1.TurnsInUse;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The way from a stream to the decider and back. What the decider decides is proved in core's simulation. */
@QuarkusTest
class LeaseTest {
    private final String service = unique("service");
    private final String policy = unique("limit");
    private final AtomicLong uptime = new AtomicLong();

    @Inject
    Sql sql;

    @Inject
    Catalogs catalogs;

    @Test
    void theSavedLimitIsSharedWhateverAnAgentSaysOfItAndNoRevisionIsMade() throws InterruptedException {
        saveLimit();
        long revision = catalogs.latest().revision().number();
        try (FakeAgent first = new FakeAgent(hello(service, "1"));
                FakeAgent second = new FakeAgent(hello(service, "2"))) {
            ShareLease whole = ask(first, request(5000).setCalls(1_000_000));
            assertThat(whole.getShare()).isEqualTo(100);

            assertThat(ask(second, request(80)).getShare()).isZero();
            ShareLease half = next(first, lease -> lease.getShare() == 50);
            assertThat(half.getConfirm()).isTrue();
            ask(
                    first,
                    request(5000)
                            .setHolding(half)
                            .addUsed(TurnsInUse.newBuilder().setTurns(50).setLastsMs(1000)));

            assertThat(next(second, lease -> lease.getShare() > 0).getShare()).isEqualTo(50);
            eventually(() -> admin().queryParam("policy", policy)
                    .get("/rate-limit-shares")
                    .then()
                    .body("items.instance", contains("1", "2"))
                    .body("items.wanted", contains(5000, 80))
                    .body("items.fallbackShare", contains(50, 50)));
            admin().queryParam("policy", policy)
                    .get("/rate-limits")
                    .then()
                    .body("items.calls", contains(100))
                    .body("items.wanted", contains(5080))
                    .body("items[0].services", contains(service));
            assertThat(catalogs.latest().revision().number()).isEqualTo(revision);
        }
    }

    @Test
    void anInstanceThatSaysGoodbyeGivesUpItsShare() throws InterruptedException {
        saveLimit();
        try (FakeAgent leaving = new FakeAgent(hello(service, "1"));
                FakeAgent staying = new FakeAgent(hello(service, "2"))) {
            ask(leaving, request(200));
            ask(staying, request(200));

            leaving.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
            leaving.finish();

            assertThat(next(staying, lease -> lease.getShare() == 100).getFallback())
                    .isEqualTo(100);
        }
    }

    @Test
    void anAgentCannotTakeFromTheLimitOfAnotherService() throws InterruptedException {
        saveLimit();
        try (FakeAgent stranger = new FakeAgent(hello(unique("other"), "1"));
                FakeAgent own = new FakeAgent(hello(service, "1"))) {
            ask(stranger, request(200));

            assertThat(ask(own, request(200)).getShare()).isEqualTo(100);
        }
    }

    @Test
    void whenTheTablesAreEmptiedAsByACrashEveryAgentIsAskedAgainUnderANewTerm() throws InterruptedException {
        saveLimit();
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            ShareLease before = ask(agent, request(200));

            sql.update("delete from lease_decider");
            agent.next(message -> message.getLeases().getReportAgain());

            eventually(() -> assertThat(
                            ask(agent, request(200).setHolding(before)).getTerm())
                    .isGreaterThan(before.getTerm()));
        }
    }

    @Test
    void aTripIsOneEntryAndReachesAnInstanceThatStartsLaterAheadOfItsSnapshot() throws InterruptedException {
        try (FakeAgent first = new FakeAgent(hello(service, "1"));
                FakeAgent second = new FakeAgent(hello(service, "2"))) {
            eventually(() -> {
                report(first, failing(10, 10));
                report(second, failing(10, 10));
                list("/events", service).body("items.cause", hasItem("failure-rate"));
            });

            list("/events", service)
                    .body("items.findAll { it.type == 'transition' }.size()", equalTo(1))
                    .body("items[0].instance", nullValue())
                    .body("items[0].evidence.failures", equalTo(20))
                    .body("items[0].evidence.pool.names", contains("1", "2"));
            try (FakeAgent later = new FakeAgent(hello(service, "3"))) {
                ServerMessage message = later.next(one -> one.hasLeases() || one.hasSnapshot());
                assertThat(message.getLeases().getVerdictsList())
                        .singleElement()
                        .matches(FleetVerdict::hasEvidence);
            }
        }
    }

    @Test
    void absurdNumbersEndTheStreamWithTheirName() {
        assertRefused(LeaseRequests.newBuilder().addShares(request(-1)), "wanted must be from 0 to 100000000, not -1");
        assertRefused(
                LeaseRequests.newBuilder().addShares(request(Integer.MAX_VALUE)), "wanted must be from 0 to 100000000");
        assertRefused(LeaseRequests.newBuilder().addShares(request(1).setCalls(0)), "calls must be from 1");
        assertRefused(LeaseRequests.newBuilder().addCircuits(failing(10, 11)), "failures must be from 0 to 10, not 11");
        assertRefused(LeaseRequests.newBuilder().addCircuits(failing(1_000_000, 1)), "calls must be from 1 to 10000");
    }

    @Test
    void aPolicyWithBadNumbersIsRefusedByField() {
        assertProblem(put("'rateLimit': {'calls': 0}"), 400, "rateLimit.calls", "1");
        assertProblem(put("'rateLimit': {'calls': 5, 'burst': 6}"), 400, "rateLimit.burst", "must be at most calls, 5");
        assertProblem(put("'breaker': {'scope': 'zone'}"), 400, "breaker.scope", "must be one of instance, fleet");
    }

    private void assertRefused(LeaseRequests.Builder requests, String why) {
        try (FakeAgent agent = new FakeAgent(hello(service, "broken"))) {
            agent.send(AgentMessage.newBuilder().setLeaseRequests(requests));
            assertThat(agent.awaitEnd().getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
            assertThat(agent.awaitEnd().getDescription()).contains(why);
        }
    }

    private void saveLimit() {
        put("'rateLimit': {'calls': 100, 'scope': 'fleet', 'shared': true}")
                .then()
                .statusCode(201);
        catalogs.latest();
    }

    private Response put(String sections) {
        return admin().body(json("{'endpoint': 'partner/*', 'service': '%s', " + sections + "}", service))
                .put("/policies/" + policy);
    }

    private ShareRequest.Builder request(int wanted) {
        return ShareRequest.newBuilder()
                .setLimit(LimitName.newBuilder().setPolicy(policy))
                .setCalls(100)
                .setPerMs(1000)
                .setTurns(100)
                .setWanted(wanted);
    }

    private static CircuitReport.Builder failing(int calls, int failures) {
        return CircuitReport.newBuilder()
                .setEndpoint("partner/orders")
                .setFailingForMs(100)
                .setIdleMs(0)
                .addRecent(Outcomes.newBuilder().setCalls(calls).setFailures(failures))
                .setRules(PoolRules.newBuilder()
                        .setPolicy(PolicyVersion.newBuilder().setName("partner").setVersion(1))
                        .setWindowCalls(20)
                        .setWindowMs(60_000)
                        .setMinimumCalls(20)
                        .setFailureRatePercent(50)
                        .setProbes(1)
                        .setOpenForMs(30_000)
                        .setOpenForMaxMs(30_000)
                        .setOpenForMultiplier(2));
    }

    private void report(FakeAgent agent, CircuitReport.Builder report) {
        agent.send(AgentMessage.newBuilder()
                .setLeaseRequests(LeaseRequests.newBuilder()
                        .setSentAtMs(uptime.incrementAndGet())
                        .addCircuits(report)));
    }

    private ShareLease ask(FakeAgent agent, ShareRequest.Builder request) throws InterruptedException {
        long sentAt = uptime.incrementAndGet();
        agent.send(AgentMessage.newBuilder()
                .setLeaseRequests(LeaseRequests.newBuilder().setSentAtMs(sentAt).addShares(request)));
        return next(agent, lease -> lease.getRequestSentAtMs() == sentAt);
    }

    private static ShareLease next(FakeAgent agent, Predicate<ShareLease> wanted) throws InterruptedException {
        return agent.next(
                        message -> message.getLeases().getSharesList().stream().anyMatch(wanted))
                .getLeases()
                .getShares(0);
    }
}
