package dev.fusebox.controlplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Evidence;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Refusal;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Traffic;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import io.restassured.RestAssured;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The agent's end of the real protocol, on a connection of its own, with the test deciding what it says. */
public final class FakeAgent implements StreamObserver<ServerMessage>, AutoCloseable {
    private final BlockingQueue<ServerMessage> received = new LinkedBlockingQueue<>();
    private final CompletableFuture<Status> ended = new CompletableFuture<>();
    private final ManagedChannel channel = ManagedChannelBuilder.forAddress("127.0.0.1", RestAssured.port)
            .usePlaintext()
            .build();
    private final StreamObserver<AgentMessage> requests;
    private long transitions;

    public FakeAgent(String token, Hello.Builder hello) {
        requests = ControlPlaneGrpc.newStub(channel)
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(Wire.withToken(token)))
                .connect(this);
        send(AgentMessage.newBuilder().setHello(hello));
    }

    public FakeAgent(Hello.Builder hello) {
        this(Api.AGENT_TOKEN, hello);
    }

    public static Hello.Builder hello(String service, String instance) {
        return Hello.newBuilder()
                .setService(service)
                .setInstance(instance)
                .addAllCapabilities(Capabilities.declared())
                .setStartId(UUID.randomUUID().toString());
    }

    public void send(AgentMessage.Builder message) {
        requests.onNext(message.build());
    }

    /** Skips what comes before it. */
    public ServerMessage next(Predicate<ServerMessage> wanted) throws InterruptedException {
        ServerMessage message = received.poll(30, TimeUnit.SECONDS);
        assertThat(message).as("a message from the server").isNotNull();
        return wanted.test(message) ? message : next(wanted);
    }

    public Snapshot nextSnapshot() throws InterruptedException {
        return next(ServerMessage::hasSnapshot).getSnapshot();
    }

    public void acknowledge(Snapshot snapshot, Refusal... refusals) {
        send(AgentMessage.newBuilder()
                .setApplied(Applied.newBuilder()
                        .setRevision(snapshot.getRevision())
                        .setRevisionId(snapshot.getRevisionId())
                        .setRevisionTimeMs(snapshot.getRevisionTimeMs())
                        .setContentId(snapshot.getContentId())
                        .addAllRefusals(List.of(refusals))));
    }

    public void report(EndpointState.Builder state) {
        send(AgentMessage.newBuilder().setStates(States.newBuilder().addEndpoints(state)));
    }

    public void report(String endpoint, BreakerState state) {
        report(EndpointState.newBuilder().setEndpoint(endpoint).setState(state));
    }

    /** Reports the transition, with ten of twenty calls failed, and the new state. */
    public void trip(String endpoint) {
        Evidence.Builder evidence =
                Evidence.newBuilder().setCalls(20).setFailures(10).putExceptions("java.io.IOException", 10);
        send(AgentMessage.newBuilder()
                .setTransitions(Transitions.newBuilder()
                        .addTransitions(Transition.newBuilder()
                                .setNumber(++transitions)
                                .setEndpoint(endpoint)
                                .setFrom(BreakerState.BREAKER_STATE_CLOSED)
                                .setTo(BreakerState.BREAKER_STATE_OPEN)
                                .setEvidence(evidence))));
        report(endpoint, BreakerState.BREAKER_STATE_OPEN);
    }

    /** Thirty seconds' worth. */
    public void reportCalls(String endpoint, long successes, long failures) {
        send(AgentMessage.newBuilder()
                .setReport(Report.newBuilder()
                        .setIntervalMs(30_000)
                        .addEndpoints(Traffic.newBuilder()
                                .setEndpoint(endpoint)
                                .setSuccesses(successes)
                                .setFailures(failures))));
    }

    /** Ends its side of the stream, as an agent does after its goodbye. */
    public void finish() {
        requests.onCompleted();
    }

    public Status awaitEnd() {
        return ended.orTimeout(30, TimeUnit.SECONDS).join();
    }

    @Override
    public void onNext(ServerMessage message) {
        received.add(message);
    }

    @Override
    public void onError(Throwable cause) {
        ended.complete(Status.fromThrowable(cause));
    }

    @Override
    public void onCompleted() {
        ended.complete(Status.OK);
    }

    /** As a crash would: no goodbye. */
    @Override
    public void close() {
        channel.shutdownNow();
    }
}
