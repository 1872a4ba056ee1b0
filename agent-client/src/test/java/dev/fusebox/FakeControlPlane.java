package dev.fusebox;

import com.google.protobuf.Value;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.okhttp.OkHttpServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/** The server's end of the real protocol, on loopback, with the test deciding what it says. */
final class FakeControlPlane extends ControlPlaneGrpc.ControlPlaneImplBase implements AutoCloseable {
    private final BlockingQueue<Stream> streams;
    private final Server server;

    FakeControlPlane() throws IOException {
        this(new LinkedBlockingQueue<>());
    }

    private FakeControlPlane(BlockingQueue<Stream> streams) throws IOException {
        this.streams = streams;
        server = OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), InsecureServerCredentials.create())
                .addService(this)
                .build()
                .start();
    }

    /** A second address, whose streams are accepted here too. */
    FakeControlPlane replica() throws IOException {
        return new FakeControlPlane(streams);
    }

    String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    Stream accept() throws InterruptedException {
        return streams.take();
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> responses) {
        Stream stream = new Stream(url(), responses);
        streams.add(stream);
        return stream;
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    static Snapshot.Builder snapshot(long revision, Policy... policies) {
        Snapshot.Builder snapshot = Snapshot.newBuilder()
                .setRevision(revision)
                .setRevisionId("id-" + revision)
                .setContentId("content-" + revision);
        List.of(policies)
                .forEach(policy ->
                        snapshot.addPolicies(PolicyMessages.toMessage(new VersionedPolicy(policy, revision))));
        return snapshot;
    }

    /** Gives the first policy a field that no agent knows yet. */
    static Snapshot.Builder fromTheFuture(Snapshot.Builder snapshot) {
        var policy = snapshot.getPolicies(0);
        Value anything = Value.newBuilder().setBoolValue(true).build();
        return snapshot.setPolicies(
                0,
                policy.toBuilder()
                        .setDefinition(policy.getDefinition().toBuilder().putFields("fromALaterRelease", anything)));
    }

    static OverrideOrder.Builder forceOpen(String endpoint) {
        return OverrideOrder.newBuilder()
                .setId("o1")
                .setAction("force-open")
                .setEndpoint(endpoint)
                .setPercent(100);
    }

    static final class Stream implements StreamObserver<AgentMessage> {
        /** Nowhere near this machine's clock, which must not matter. */
        static final long SERVER_TIME = 1_000_000;

        final String url;

        private final BlockingQueue<AgentMessage> received = new LinkedBlockingQueue<>();
        private final StreamObserver<ServerMessage> responses;

        Stream(String url, StreamObserver<ServerMessage> responses) {
            this.url = url;
            this.responses = responses;
        }

        synchronized void send(ServerMessage.Builder message) {
            responses.onNext(message.setServerTimeMs(SERVER_TIME).build());
        }

        Applied push(Snapshot.Builder snapshot) throws InterruptedException {
            send(ServerMessage.newBuilder().setSnapshot(snapshot));
            return next(AgentMessage::hasApplied).getApplied();
        }

        /** Skips what comes before it. */
        AgentMessage next(Predicate<AgentMessage> wanted) throws InterruptedException {
            AgentMessage message = received.take();
            return wanted.test(message) ? message : next(wanted);
        }

        synchronized void drop(Status status) {
            responses.onError(status.asException());
        }

        @Override
        public void onNext(AgentMessage message) {
            received.add(message);
        }

        @Override
        public void onError(Throwable cause) {}

        @Override
        public synchronized void onCompleted() {
            responses.onCompleted();
        }
    }
}
