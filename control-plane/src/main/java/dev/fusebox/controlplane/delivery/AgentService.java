package dev.fusebox.controlplane.delivery;

import dev.fusebox.controlplane.access.StreamAuthentication;
import dev.fusebox.controlplane.fleet.Fleet;
import dev.fusebox.controlplane.snapshot.Catalogs;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.grpc.RegisterInterceptor;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Clock;

/** The gRPC service that agents connect to. */
@GrpcService
@RegisterInterceptor(StreamAuthentication.class)
public class AgentService extends ControlPlaneGrpc.ControlPlaneImplBase {
    private final OpenStreams streams;
    private final Catalogs catalogs;
    private final Fleet fleet;
    private final Clock clock;

    AgentService(OpenStreams streams, Catalogs catalogs, Fleet fleet, Clock clock) {
        this.streams = streams;
        this.catalogs = catalogs;
        this.fleet = fleet;
        this.clock = clock;
    }

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> responses) {
        Context context = Vertx.currentContext();
        ServerCallStreamObserver<ServerMessage> call = (ServerCallStreamObserver<ServerMessage>) responses;
        AgentStream stream = new AgentStream(context, new Downlink(call, catalogs, clock), fleet, streams::remove);
        call.setOnReadyHandler(() -> stream.later(stream::flush));
        call.setOnCancelHandler(() -> stream.later(stream::lost));
        streams.add(stream);
        LostConnections.whenLost(context, () -> stream.later(stream::lost));
        return stream;
    }
}
