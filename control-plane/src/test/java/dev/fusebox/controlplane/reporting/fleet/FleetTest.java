package dev.fusebox.controlplane.reporting.fleet;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Evidence;
import dev.fusebox.protocol.v1.Forced;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.PolicyVersion;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FleetTest {
    private static final String ENDPOINT = "payments/POST /charge <é>";

    private final String service = unique("service");
    private final List<FakeAgent> agents = new ArrayList<>();

    @Inject
    Retention retention;

    @AfterEach
    void disconnect() {
        agents.forEach(FakeAgent::close);
    }

    @Test
    void eachInstanceIsInExactlyOneCountAndTheWorstCircuitComesFirst() {
        FakeAgent healthy = connect(hello(service, "closed"));
        healthy.report(state(BreakerState.BREAKER_STATE_CLOSED).setEndpoint("a/first-by-name"));
        healthy.report(state(BreakerState.BREAKER_STATE_CLOSED));
        connect(hello(service, "open")).report(state(BreakerState.BREAKER_STATE_OPEN));
        connect(hello(service, "half")).report(state(BreakerState.BREAKER_STATE_HALF_OPEN));
        connect(hello(service, "forced-open"))
                .report(state(BreakerState.BREAKER_STATE_CLOSED).setForced(Forced.FORCED_OPEN));
        connect(hello(service, "forced-closed"))
                .report(state(BreakerState.BREAKER_STATE_OPEN).setForced(Forced.FORCED_CLOSED));
        FakeAgent crashing = connect(hello(service, "crashing"));
        FakeAgent leaving = connect(hello(service, "leaving"));
        List.of(crashing, leaving).forEach(agent -> agent.report(state(BreakerState.BREAKER_STATE_OPEN)));
        eventually(() -> list("/circuits", service).body("items[0].instances.open", equalTo(3)));

        crashing.close();
        leaving.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));

        eventually(() -> list("/circuits", service)
                .body(
                        "items.endpoint",
                        contains(ENDPOINT, "a/first-by-name"),
                        "items.state",
                        contains("open", "closed"))
                .body(
                        "items[0].instances",
                        equalTo(Map.of(
                                "closed",
                                1,
                                "open",
                                1,
                                "halfOpen",
                                1,
                                "forcedOpen",
                                1,
                                "forcedClosed",
                                1,
                                "unknown",
                                1))));
        admin().queryParams("service", service, "status", "departed")
                .get("/agents")
                .then()
                .body("items.instance", contains("leaving"));
    }

    @Test
    void aTransitionIsStoredOnceAtItsOwnTimeAndExplainsItsCircuit() throws InterruptedException {
        Hello.Builder hello = hello(service, "1");
        savePolicy(unique("policy"), service, 50);

        for (int stream = 0; stream < 2; stream++) {
            FakeAgent agent = connect(hello);
            agent.send(trip(Duration.ofMinutes(10)));
            agent.report(state(BreakerState.BREAKER_STATE_OPEN)
                    .setAgeMs(Duration.ofMinutes(11).toMillis()));
            assertThat(agent.next(ServerMessage::hasTransitionsStored)
                            .getTransitionsStored()
                            .getThroughNumber())
                    .isEqualTo(1);
        }

        list("/events", service).body("items.type", contains("policy-created", "transition"));
        eventually(() -> list("/circuits", service)
                .rootPath("items[0].trip")
                .body(
                        "evidence.failures",
                        equalTo(10),
                        "evidence.failureThresholdPercent",
                        equalTo(50f),
                        "policyVersion",
                        equalTo(3),
                        "instance",
                        equalTo("1")));
    }

    @Test
    void oldTransitionsArePrunedAndTheAuditTrailIsNot() throws InterruptedException {
        savePolicy(unique("policy"), service, 50);
        FakeAgent agent = connect(hello(service, "1"));
        agent.send(trip(Duration.ofDays(31)));
        agent.next(ServerMessage::hasTransitionsStored);

        retention.prune();

        list("/events", service).body("items.type", contains("policy-created"));
    }

    @Test
    void theEndOfAnOldStreamDoesNotTakeAwayTheNewOne() throws InterruptedException {
        Hello.Builder hello = hello(service, "1");
        FakeAgent old = connect(hello);
        old.nextSnapshot();
        FakeAgent current = connect(hello);
        current.acknowledge(current.nextSnapshot());
        eventually(() -> list("/agents", service).body("items.status", contains("in-sync")));

        old.send(AgentMessage.newBuilder()
                .setStates(States.newBuilder().addEndpoints(EndpointState.getDefaultInstance())));
        old.awaitEnd();
        // Batches are written in order, so once this is stored, so is the end of the old stream.
        FakeAgent bystander = connect(hello(unique("service"), "1"));
        bystander.send(trip(Duration.ZERO));
        bystander.next(ServerMessage::hasTransitionsStored);

        list("/agents", service).body("items.status", contains("in-sync"));
    }

    @Test
    void aRestartUnderTheSameNameLeavesNoGhost() {
        FakeAgent crashed = connect(hello(service, "1").setUptimeMs(60_000));
        eventually(() -> list("/agents", service).body("items", hasSize(1)));
        crashed.close();

        connect(hello(service, "1").setAgentVersion("restarted"));

        eventually(() -> list("/agents", service).body("items.agentVersion", contains("restarted")));
    }

    @Test
    void theReportsOfAllInstancesAddUpToRatesAndLatency() {
        long tenMillis = 10_000_000;
        Traffic traffic = new Traffic(
                Map.of(Counter.SUCCESSES, 90L, Counter.FAILURES, 10L, Counter.REJECTED_OPEN, 50L),
                Map.of(Latencies.bucketOf(tenMillis), 90L),
                Map.of(Latencies.bucketOf(100 * tenMillis), 10L),
                Map.of("java.io.IOException", 10L),
                4,
                false);

        for (String instance : List.of("1", "2")) {
            FakeAgent agent = connect(hello(service, instance).setUptimeMs(3_600_000));
            agent.report(state(BreakerState.BREAKER_STATE_CLOSED));
            agent.send(AgentMessage.newBuilder()
                    .setReport(Report.newBuilder()
                            .setIntervalMs(30_000)
                            .addEndpoints(TrafficMessages.toMessage(traffic).setEndpoint(ENDPOINT))));
        }

        eventually(() -> list("/circuits", service).body("items[0].traffic.calls", equalTo(300)));
        JsonPath recent = list("/circuits", service).extract().jsonPath().setRootPath("items[0].traffic");
        assertThat(List.of(recent.getDouble("callsPerSecond"), recent.getDouble("failurePercent")))
                .containsExactly(10.0, 10.0);
        assertThat(recent.getDouble("latency.p50Millis")).isCloseTo(10, withinPercentage(25));
        assertThat(recent.getDouble("latency.p99Millis")).isCloseTo(1000, withinPercentage(25));
        assertThat(recent.getMap("exceptions")).containsOnly(entry("java.io.IOException", 20));
    }

    private FakeAgent connect(Hello.Builder hello) {
        agents.add(new FakeAgent(hello));
        return agents.get(agents.size() - 1);
    }

    private static EndpointState.Builder state(BreakerState state) {
        return EndpointState.newBuilder().setEndpoint(ENDPOINT).setState(state);
    }

    private static AgentMessage.Builder trip(Duration age) {
        return AgentMessage.newBuilder()
                .setTransitions(Transitions.newBuilder()
                        .addTransitions(Transition.newBuilder()
                                .setNumber(1)
                                .setEndpoint(ENDPOINT)
                                .setFrom(BreakerState.BREAKER_STATE_CLOSED)
                                .setTo(BreakerState.BREAKER_STATE_OPEN)
                                .setCause("failure-rate")
                                .setAgeMs(age.toMillis())
                                .setPolicy(PolicyVersion.newBuilder()
                                        .setName("payments")
                                        .setVersion(3))
                                .setEvidence(Evidence.newBuilder()
                                        .setCalls(20)
                                        .setFailures(10)
                                        .setFailureThresholdPercent(50))));
    }
}
