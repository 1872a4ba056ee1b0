package dev.fusebox;

import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Evidence;
import dev.fusebox.protocol.v1.FleetVerdict;
import dev.fusebox.protocol.v1.LeaseRequests;
import dev.fusebox.protocol.v1.Leases;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.ShareLease;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a real agent says and does under {@code scope: fleet}. */
class FleetLinkTest extends AgentFixture {
    private static final Policy LIMITED = Policy.builder("payments", "payments/*")
            .rateLimit(RateLimitPolicy.builder(100)
                    .per(Duration.ofHours(1))
                    .scope(DecisionScope.FLEET)
                    .build())
            .build();
    private static final Policy POOLED = Policy.builder("payments", "payments/*")
            .breaker(BreakerPolicy.builder().scope(DecisionScope.FLEET).build())
            .build();

    @Test
    void aStartWithTheControlPlaneDownRunsOnTheCachedFallbackShare() throws InterruptedException {
        Fusebox first = start();
        FakeControlPlane.Stream stream = server.accept();
        stream.push(snapshot(1, LIMITED));
        first.guard(ENDPOINT);
        LeaseRequests asked = nextRequests(stream);
        stream.send(ServerMessage.newBuilder()
                .setLeases(Leases.newBuilder()
                        .addShares(ShareLease.newBuilder()
                                .setLimit(asked.getShares(0).getLimit())
                                .setRequestSentAtMs(asked.getSentAtMs())
                                .setCalls(100)
                                .setShare(7)
                                .setFallback(25)
                                .setInstances(4))));
        stream.next(message ->
                message.getLeaseRequests().getSharesList().stream().anyMatch(request -> request.hasHolding()));
        assertThat(admitted(first)).isEqualTo(7);
        first.close();
        server.close();

        assertThat(admitted(start())).isEqualTo(25);
    }

    @Test
    void anInstanceThatHasNeverHadAShareAppliesTheWholeLimit() throws InterruptedException {
        Fusebox agent = start();
        server.accept().push(snapshot(1, LIMITED));

        assertThat(admitted(agent)).isEqualTo(100);
    }

    @Test
    void anEndpointThatIsFirstUsedWhileItsCircuitIsOpenStartsOpenAndSendsNoTransition() throws InterruptedException {
        Fusebox agent = start();
        FakeControlPlane.Stream stream = server.accept();
        stream.send(ServerMessage.newBuilder()
                .setLeases(Leases.newBuilder()
                        .addVerdicts(FleetVerdict.newBuilder()
                                .setEndpoint(ENDPOINT)
                                .setTrip(1)
                                .setCoolDownLeftMs(3_600_000)
                                .setEvidence(Evidence.newBuilder()
                                        .setCalls(20)
                                        .setFailures(11)
                                        .setFailureThresholdPercent(50)))));
        stream.push(snapshot(1, POOLED));

        assertThat(admitted(agent)).isZero();
        assertThat(stream.next(message -> message.hasTransitions() || message.hasStates())
                        .hasStates())
                .isTrue();
    }

    @Test
    void pastAThousandEndpointsTheRestAreLeftOutAndTheControlPlaneIsTold() throws InterruptedException {
        Fusebox agent = start();
        FakeControlPlane.Stream stream = server.accept();
        stream.push(snapshot(1, POOLED));

        List<Guard> guards = IntStream.range(0, 1003)
                .mapToObj(number -> agent.guard("payments/" + number))
                .toList();

        stream.next(message -> message.getLeaseRequests().getLeftOut() == 3);
        IntStream.range(0, 20).forEach(call -> guards.get(1002).acquire().complete(Verdict.FAILURE));
        assertThat(guards.get(1002).state()).isEqualTo(CircuitState.OPEN);
    }

    private static LeaseRequests nextRequests(FakeControlPlane.Stream stream) throws InterruptedException {
        return stream.next(AgentMessage::hasLeaseRequests).getLeaseRequests();
    }

    private static int admitted(Fusebox agent) {
        return IntStream.range(0, 200)
                .map(call -> agent.guard(ENDPOINT).call(() -> 1, rejection -> 0))
                .sum();
    }
}
