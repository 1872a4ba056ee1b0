package dev.fusebox.controlplane.reporting.fleet;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static dev.fusebox.protocol.v1.BreakerState.BREAKER_STATE_CLOSED;
import static dev.fusebox.protocol.v1.BreakerState.BREAKER_STATE_OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Breakers that flap, and names that come and go, beside endpoints that do neither. */
@QuarkusTest
class NoisyEndpointTest {
    record Tally(String endpoint, long stored, long dropped, long latest) {}

    private final String service = unique("service");
    private final Hello.Builder hello = hello(service, "1");
    private final List<Transition> happened = new ArrayList<>();

    @Inject
    Sql sql;

    @AfterEach
    void forget() {
        sql.update("delete from event where service = ?", service);
    }

    @Test
    void flappingCostsNoOtherEndpointATransitionAndWhatItLosesIsCountedOnceOnItsLatest() throws InterruptedException {
        for (int round = 0; round < 300; round++) {
            for (int number = 0; number < 30; number++) {
                happen("noisy/" + number, round % 2 == 0);
            }
            if (round >= 270) {
                happen("quiet/" + round % 10, round < 280 || round >= 290);
            }
        }

        try (FakeAgent agent = new FakeAgent(hello)) {
            send(agent, 0, 8000);
        }
        try (FakeAgent agent = new FakeAgent(hello.setUptimeMs(1000))) {
            send(agent, 7900, happened.size());
        }

        List<Tally> tallies = sql.query(Tally.class, """
                select endpoint, count(*) as stored, max(number) as latest,
                       coalesce(sum((details #>> '{droppedBefore,overAllowance}')::int), 0) as dropped
                from event where service = ? group by endpoint
                """, service);
        assertThat(tallies).hasSize(40).allSatisfy(tally -> {
            List<Transition> own = happened.stream()
                    .filter(one -> one.getEndpoint().equals(tally.endpoint()))
                    .toList();
            assertThat(tally.stored() + tally.dropped()).isEqualTo(own.size());
            assertThat(tally.latest()).isEqualTo(own.get(own.size() - 1).getNumber());
            assertThat(tally.dropped() > 0).isEqualTo(tally.endpoint().startsWith("noisy/"));
        });
        int dropped = (int) tallies.stream().mapToLong(Tally::dropped).sum();
        assertThat(dropped).isGreaterThan(4000);
        list("/agents", service).body("items.droppedTransitions", contains(dropped));
    }

    @Test
    void whatTheAgentDroppedIsOnTheTimelineAndInItsExportWithItsCause() throws InterruptedException {
        happen("e", true);
        happened.set(
                0,
                happened.get(0).toBuilder()
                        .setDroppedOffline(7)
                        .setDroppedBacklogged(2)
                        .build());

        try (FakeAgent agent = new FakeAgent(hello)) {
            send(agent, 0, 1);
        }

        list("/events", service)
                .body("items[0].droppedBefore.offline", equalTo(7))
                .body("items[0].droppedBefore.backlogged", equalTo(2));
        assertThat(list("/events/export", service).extract().asString()).endsWith("\"7\",\"2\",\"0\",\"\",\"\"\r\n");
    }

    @Test
    void endpointsThatAreRemovedLeaveTheCircuitsAndTheLimit() {
        try (FakeAgent agent = new FakeAgent(hello)) {
            for (int from = 0; from < 15_000; from += 1000) {
                States.Builder states = States.newBuilder();
                IntStream.range(from, from + 1000)
                        .forEach(number -> states.addRemoved("orders/" + (number - 1000))
                                .addEndpoints(EndpointState.newBuilder()
                                        .setEndpoint("orders/" + number)
                                        .setState(BREAKER_STATE_CLOSED)));
                agent.send(AgentMessage.newBuilder().setStates(states));
            }
            States.Builder rest = States.newBuilder();
            IntStream.range(14_000, 15_000).forEach(number -> rest.addRemoved("orders/" + number));
            agent.send(AgentMessage.newBuilder().setStates(rest));

            agent.trip("payments/charge");

            eventually(() -> admin().queryParam("service", service)
                    .get("/circuits")
                    .then()
                    .body("items.endpoint", contains("payments/charge"))
                    .body("items.state", contains("open")));
        }
    }

    private void happen(String endpoint, boolean opens) {
        happened.add(Transition.newBuilder()
                .setNumber(happened.size() + 1L)
                .setEndpoint(endpoint)
                .setFrom(opens ? BREAKER_STATE_CLOSED : BREAKER_STATE_OPEN)
                .setTo(opens ? BREAKER_STATE_OPEN : BREAKER_STATE_CLOSED)
                .build());
    }

    private void send(FakeAgent agent, int from, int to) throws InterruptedException {
        for (int start = from; start < to; start += 1000) {
            int end = Math.min(start + 1000, to);
            agent.send(AgentMessage.newBuilder()
                    .setTransitions(Transitions.newBuilder().addAllTransitions(happened.subList(start, end))));
            agent.next(message -> message.getTransitionsStored().getThroughNumber() == end);
        }
    }
}
