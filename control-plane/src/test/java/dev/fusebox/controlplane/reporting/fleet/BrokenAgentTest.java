package dev.fusebox.controlplane.reporting.fleet;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Heartbeat;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import io.grpc.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What one agent may send. */
@QuarkusTest
class BrokenAgentTest {
    private final String service = unique("service");

    @Inject
    Sql sql;

    @Inject
    MeterRegistry meters;

    @Test
    void transitionsBeyondItsAllowanceAreAcknowledgedCountedAndNotStored() throws InterruptedException {
        int sent = 10_000;
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            for (long from = 0; from < sent; from += 1000) {
                long through = from + 1000;
                Transitions.Builder batch = Transitions.newBuilder();
                LongStream.rangeClosed(from + 1, through)
                        .forEach(number -> batch.addTransitions(Transition.newBuilder()
                                .setNumber(number)
                                .setEndpoint("e")
                                .setFrom(BreakerState.BREAKER_STATE_CLOSED)
                                .setTo(BreakerState.BREAKER_STATE_OPEN)));
                agent.send(AgentMessage.newBuilder().setTransitions(batch));
                agent.next(message -> message.getTransitionsStored().getThroughNumber() == through);
            }
        }

        int stored = sql.query(Map.class, "select id from event where service = ?", service)
                .size();
        assertThat(stored).isBetween(4000, 5000);
        list("/agents", service).body("items.droppedTransitions", contains(sent - stored));
        sql.update("delete from event where service = ?", service);
    }

    @Test
    void whatAnAgentHasDroppedIsCountedOnceHoweverOftenItReconnects() throws InterruptedException {
        Counter metric = meters.counter("fusebox.dropped", "kind", "transitions");
        double before = metric.count();
        Hello.Builder hello = hello(service, "1");

        for (int dropped : List.of(7, 7, 9)) {
            try (FakeAgent agent = new FakeAgent(hello)) {
                Transition.Builder trip = Transition.newBuilder()
                        .setNumber(dropped)
                        .setEndpoint("e")
                        .setFrom(BreakerState.BREAKER_STATE_CLOSED)
                        .setTo(BreakerState.BREAKER_STATE_OPEN);
                agent.send(AgentMessage.newBuilder()
                        .setTransitions(
                                Transitions.newBuilder().setDropped(dropped).addTransitions(trip)));
                agent.next(ServerMessage::hasTransitionsStored);
            }
        }

        assertThat(metric.count() - before).isEqualTo(9);
    }

    @Test
    void madeUpPolicyVersionsAndUnknownEndpointsAddNoRowsWithoutEnd() {
        Report.Builder report = Report.newBuilder().setIntervalMs(5000);
        for (int number = 0; number < 500; number++) {
            report.addEndpointsBuilder()
                    .setEndpoint("e")
                    .setSuccesses(1)
                    .getPolicyBuilder()
                    .setVersion(number);
            report.addEndpointsBuilder().setEndpoint("unknown " + number).setSuccesses(1);
        }
        Counter metric = meters.counter("fusebox.dropped", "kind", "traffic");
        double before = metric.count();

        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(closed("e"));
            agent.send(AgentMessage.newBuilder().setReport(report));

            eventually(() -> {
                int rows = sql.query(Map.class, "select time from traffic where service = ?", service)
                        .size();
                // A write may come in the middle of the report, and the circuit then has its eight rows twice.
                assertThat(rows).isBetween(8, 16);
                assertThat(metric.count() - before).isEqualTo(1000 - rows);
            });
        }
    }

    @Test
    void aFloodOfMessagesEndsItsStreamAndNobodyElses() throws InterruptedException {
        try (FakeAgent flooding = new FakeAgent(hello(service, "flooding"));
                FakeAgent quiet = new FakeAgent(hello(service, "quiet"))) {
            quiet.nextSnapshot();
            for (int i = 0; i < 30_000; i++) {
                flooding.send(AgentMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()));
            }

            assertThat(flooding.awaitEnd().getDescription()).contains("250 messages a second");
            savePolicy(unique("policy"), service, 10);
            assertThat(quiet.nextSnapshot().getPoliciesCount()).isEqualTo(1);
        }
    }

    @Test
    void itMayReportAsManyEndpointsAsAnAgentCanHaveAndNoMore() {
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            States.Builder states = States.newBuilder();
            IntStream.range(0, 12_001).forEach(number -> states.addEndpoints(closed("e" + number)));
            agent.send(AgentMessage.newBuilder().setStates(states));
            eventually(() -> admin().queryParams("service", service, "endpoint", "e12000")
                    .get("/circuits")
                    .then()
                    .body("items.state", contains("closed")));

            agent.report(closed("one more"));

            assertThat(agent.awaitEnd().getCode()).isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
        }
        eventually(() -> list("/agents", service).body("items.status", contains("unreachable")));
        sql.update("delete from agent where service = ?", service);
    }

    private static EndpointState.Builder closed(String endpoint) {
        return EndpointState.newBuilder().setEndpoint(endpoint).setState(BreakerState.BREAKER_STATE_CLOSED);
    }
}
