package dev.fusebox.controlplane.delivery;

import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.CheckReply;
import dev.fusebox.protocol.v1.CheckRequest;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.grpc.RegisterInterceptor;
import io.vertx.core.Context;
import io.vertx.core.Vertx;

/** The gRPC service that agents connect to. */
@GrpcService
@RegisterInterceptor(StreamAuthentication.class)
public class AgentService extends ControlPlaneGrpc.ControlPlaneImplBase {
    private final Hub hub;
    private final Drain drain;

    AgentService(Hub hub, Drain drain) {
        this.drain = drain;
        this.hub = hub;
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> responses) {
        Context context = Vertx.currentContext();
        ServerCallStreamObserver<ServerMessage> call = (ServerCallStreamObserver<ServerMessage>) responses;
        AgentStream stream = new AgentStream(context, call, StreamAuthentication.CALLER.get(), hub);
        call.setOnReadyHandler(() -> stream.later(stream::flush));
        call.setOnCancelHandler(() -> stream.later(stream::lost));
        hub.streams.add(stream);
        drain.turnAwayIfDraining(stream);
        LostConnections.whenLost(context, () -> stream.later(stream::lost));
        return stream;
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckReply> reply) {
        reply.onNext(
                CheckReply.newBuilder().setHasDatabase(!hub.database.isDown()).build());
        reply.onCompleted();
    }
}
