package dev.fusebox;

import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.fusebox.FakeControlPlane.Stream;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.time.ControlledEnvironment;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Reset;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import dev.fusebox.protocol.v1.TransitionsStored;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class LinkTest extends AgentFixture {
    private final SteppedTime time = new SteppedTime();

    @Override
    Environment clock(Environment real) {
        return new ControlledEnvironment(time, real);
    }

    @Test
    void itSaysWhoItIsAndRunsItsDefaultsBeforeAnyAnswer() throws InterruptedException {
        Fusebox agent = start(builder -> builder.label("zone", "east").defaults(HAIR_TRIGGER));

        Hello hello = server.accept().next(AgentMessage::hasHello).getHello();

        assertThat(hello.getService()).isEqualTo("checkout");
        assertThat(hello.getInstance()).endsWith("-" + ProcessHandle.current().pid());
        assertThat(hello.getLabelsMap()).containsOnly(entry("zone", "east"));
        assertThat(hello.getAgentVersion()).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(hello.getCapabilitiesList()).contains(Capabilities.FULL_OVER_PARTIAL);
        assertThat(hello.getDefaults(0).getName()).isEqualTo("payments");
        assertThat(agent.awaitReady(Duration.ZERO)).isFalse();
        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
    }

    @Test
    void aSnapshotIsRunningByTheTimeItIsAcknowledged() throws InterruptedException {
        Fusebox agent = start();

        Applied applied = server.accept().push(snapshot(7, HAIR_TRIGGER));

        assertThat(applied)
                .isEqualTo(Applied.newBuilder()
                        .setRevision(7)
                        .setRevisionId("id-7")
                        .setContentId("content-7")
                        .build());
        assertThat(agent.awaitReady(Duration.ZERO)).isTrue();
        assertThat(agent.linkStatus().state()).isEqualTo(LinkStatus.State.CONNECTED);
        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
    }

    @Test
    void whatItCannotUnderstandIsRefusedByNameWhileTheLastGoodVersionAndTheRestRun() throws InterruptedException {
        Fusebox agent = start();
        Stream stream = server.accept();
        stream.push(snapshot(1, HAIR_TRIGGER));

        Applied applied = stream.push(FakeControlPlane.fromTheFuture(snapshot(2, HAIR_TRIGGER))
                .addOverrides(forceOpen("*").setId("o2").setAction("force-sideways"))
                .addOverrides(forceOpen("catalog/*")));

        assertThat(applied.getRefusals(0).getPolicy()).isEqualTo("payments");
        assertThat(applied.getRefusals(0).getReason()).startsWith("fromALaterRelease is not a known field");
        assertThat(applied.getRefusals(1).getOverrideId()).isEqualTo("o2");
        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
        assertThat(agent.guard("catalog/list").state()).isEqualTo(OPEN);
    }

    @Test
    void aTripIsSentWithItsEvidenceAndAgainOnEachStreamUntilItIsStored() throws InterruptedException {
        Fusebox agent = start();
        Stream first = server.accept();
        first.push(snapshot(3, HAIR_TRIGGER));
        afterOneFailure(agent);
        var trip = first.next(AgentMessage::hasTransitions).getTransitions().getTransitions(0);
        assertThat(List.of(
                        trip.getNumber(),
                        trip.getEvidence().getFailures(),
                        trip.getPolicy().getVersion()))
                .containsExactly(1L, 1L, 3L);
        assertThat(trip.getOpenForMs()).isEqualTo(3_600_000);

        first.drop(Status.UNAVAILABLE);
        Stream second = server.accept();
        assertThat(second.next(AgentMessage::hasHello).getHello().getHolding().getRevision())
                .isEqualTo(3);
        assertThat(second.next(AgentMessage::hasTransitions)
                        .getTransitions()
                        .getTransitions(0)
                        .getNumber())
                .isEqualTo(1);
        assertThat(second.next(AgentMessage::hasStates)
                        .getStates()
                        .getEndpoints(0)
                        .getState())
                .isEqualTo(BreakerState.BREAKER_STATE_OPEN);

        second.send(ServerMessage.newBuilder()
                .setTransitionsStored(TransitionsStored.newBuilder().setThroughNumber(1)));
        second.send(ServerMessage.newBuilder().setReset(Reset.newBuilder().setEndpoint("*")));
        second.drop(Status.UNAVAILABLE);
        assertThat(server.accept()
                        .next(AgentMessage::hasTransitions)
                        .getTransitions()
                        .getTransitionsList())
                .singleElement()
                .satisfies(transition -> assertThat(transition.getCause()).isEqualTo("reset"));
    }

    @Test
    void itMovesOnToTheNextAddressAndSaysWhyItHadTo() throws Exception {
        try (FakeControlPlane other = server.replica()) {
            Fusebox agent = start(builder -> builder.controlPlane(server.url(), other.url()));
            Stream first = server.accept();

            first.drop(Status.UNAUTHENTICATED.withDescription("Unknown token"));

            assertThat(server.accept().url).isNotEqualTo(first.url);
            assertThat(agent.linkStatus().state()).isEqualTo(LinkStatus.State.CONNECTING);
            assertThat(agent.linkStatus().problem()).contains(first.url + ": the token was refused (Unknown token)");
        }
    }

    @Test
    void itSendsHeartbeatsAndLeavesAServerThatHasGoneSilent() throws InterruptedException {
        Fusebox agent = start();
        Stream silent = server.accept();

        silent.next(AgentMessage::hasHello);

        time.advance(Wire.HEARTBEAT);
        silent.next(AgentMessage::hasHeartbeat);
        assertThat(agent.linkStatus().problem()).isEmpty();

        time.advance(Wire.SILENCE);
        server.accept();

        assertThat(agent.linkStatus().problem().orElseThrow()).contains("silent");
    }

    @Test
    void anOverrideEndsOnTheServersTimeWithTheServerGone() throws InterruptedException {
        Fusebox agent = start(builder -> builder.defaults(HAIR_TRIGGER));
        Guard guard = agent.guard(ENDPOINT);
        server.accept()
                .push(snapshot(1)
                        .addOverrides(forceOpen("payments/*").setExpiresAtMs(Stream.SERVER_TIME + 3000))
                        .addOverrides(forceOpen("catalog/*").setExpiresAtMs(Stream.SERVER_TIME + 3_600_000)));

        server.close();

        time.advance(Duration.ofSeconds(3));

        // Only the end of a force-open that was in force leaves an untried breaker half-open.
        assertThat(guard.state()).isEqualTo(CircuitState.HALF_OPEN);
        assertThat(agent.guard("catalog/list").state()).isEqualTo(OPEN);
    }

    @Test
    void closingReportsTheLastCallsSaysGoodbyeAndLeavesNoThread() throws InterruptedException {
        Policy timed = Policy.builder("timed", "*")
                .timeout(TimeoutPolicy.builder().perAttempt(Duration.ofHours(1)).build())
                .build();
        Fusebox agent = start();
        Stream stream = server.accept();
        stream.push(snapshot(1, HAIR_TRIGGER, timed));
        agent.guard(ENDPOINT).isolated().call(() -> "ok");
        afterOneFailure(agent);

        agent.close();

        assertThat(stream.next(AgentMessage::hasReport)
                        .getReport()
                        .getEndpoints(0)
                        .getEndpoint())
                .isEqualTo(ENDPOINT);
        stream.next(AgentMessage::hasGoodbye);
        agent.guard("payments/refund").acquire().complete(Verdict.FAILURE);
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("fusebox-")));
        assertThat(agent.guard(ENDPOINT).state()).isEqualTo(OPEN);
    }

    @Test
    void aSnapshotWithoutPoliciesKeepsThoseThatItHoldsAlsoInTheCache() throws InterruptedException {
        Fusebox agent = start();
        FakeControlPlane.Stream stream = server.accept();
        stream.push(snapshot(1, HAIR_TRIGGER));

        stream.push(snapshot(2).setSamePolicies(true).addOverrides(forceOpen("catalog/*")));

        agent.close();
        for (Fusebox running : List.of(agent, start())) {
            assertThat(afterOneFailure(running)).isEqualTo(CircuitState.OPEN);
            assertThat(running.guard("catalog/list").state()).isEqualTo(CircuitState.OPEN);
        }
    }

    @Test
    void divergedItUploadsWhatItHoldsAndChangesOnlyTheOverridesThatItIsToldOf() throws InterruptedException {
        Fusebox agent = start();
        FakeControlPlane.Stream stream = server.accept();
        Snapshot.Builder held = snapshot(9, HAIR_TRIGGER)
                .addOverrides(forceOpen("kept/*").setId("kept"))
                .addOverrides(forceOpen("released/*").setId("released"));
        stream.push(held);

        stream.send(ServerMessage.newBuilder()
                .setDiverged(Diverged.newBuilder()
                        .setRevision(3)
                        .setSendSnapshot(true)
                        .addOverrides(forceOpen("new/*").setId("new"))
                        .addReleasedOverrideIds("released")));

        assertThat(stream.next(AgentMessage::hasApplied).getApplied())
                .returns("id-9", Applied::getRevisionId)
                .returns(3L, Applied::getDivergedRevision);
        assertThat(stream.next(AgentMessage::hasHeld).getHeld()).isEqualTo(held.build());
        agent.close();
        for (Fusebox running : List.of(agent, start())) {
            assertThat(List.of("kept/a", "released/a", "new/a"))
                    .extracting(endpoint -> running.guard(endpoint).state())
                    .containsExactly(CircuitState.OPEN, CircuitState.CLOSED, CircuitState.OPEN);
            assertThat(afterOneFailure(running)).isEqualTo(CircuitState.OPEN);
        }
    }

    @Test
    void onlySoManyTransitionsAreUnstoredAtATimeAndTheRestFollowInOrder() throws InterruptedException {
        Fusebox agent = start(builder -> builder.defaults(HAIR_TRIGGER));
        FakeControlPlane.Stream stream = server.accept();
        for (int i = 0; i < 100; i++) {
            agent.guard("payments/" + i).acquire().complete(Verdict.FAILURE);
        }
        List<Long> numbers = new ArrayList<>();
        Predicate<AgentMessage> noting = message -> {
            message.getTransitions().getTransitionsList().forEach(sent -> numbers.add(sent.getNumber()));
            return true;
        };

        stream.send(ServerMessage.newBuilder().setSnapshot(snapshot(1)));
        stream.next(noting.and(AgentMessage::hasApplied));
        assertThat(numbers).hasSize(Wire.TRANSITIONS_IN_FLIGHT);

        stream.send(ServerMessage.newBuilder()
                .setTransitionsStored(TransitionsStored.newBuilder().setThroughNumber(Wire.TRANSITIONS_IN_FLIGHT)));
        stream.next(noting.and(message -> numbers.size() >= 100));
        assertThat(numbers).hasSize(100).isSorted().doesNotHaveDuplicates();
    }
}
