package dev.fusebox.controlplane.delivery.stream;

import com.google.protobuf.ByteString;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.CheckReply;
import dev.fusebox.protocol.v1.CheckRequest;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.grpc.RegisterInterceptor;
import io.vertx.core.Context;
import io.vertx.core.Vertx;

/** The gRPC service that agents connect to. */
@GrpcService
@RegisterInterceptor(StreamAuthentication.class)
public class AgentService implements BindableService {
    private final StreamServices services;
    private final ShutdownDrain drain;

    AgentService(StreamServices services, ShutdownDrain drain) {
        this.drain = drain;
        this.services = services;
    }

    @Override
    public ServerServiceDefinition bindService() {
        MethodDescriptor<AgentMessage, ServerMessage> connect = ControlPlaneGrpc.getConnectMethod();
        return ServerServiceDefinition.builder(ControlPlaneGrpc.SERVICE_NAME)
                .addMethod(
                        connect.toBuilder(new BytesMarshaller(), connect.getResponseMarshaller())
                                .build(),
                        ServerCalls.asyncBidiStreamingCall(this::connect))
                .addMethod(ControlPlaneGrpc.getCheckMethod(), ServerCalls.asyncUnaryCall(this::check))
                .build();
    }

    private StreamObserver<ByteString> connect(StreamObserver<ServerMessage> responses) {
        Context context = Vertx.currentContext();
        ServerCallStreamObserver<ServerMessage> call = (ServerCallStreamObserver<ServerMessage>) responses;
        AgentStream stream = new AgentStream(context, call, StreamAuthentication.CALLER.get(), services);
        call.setOnReadyHandler(() -> stream.later(stream::flush));
        call.setOnCancelHandler(() -> stream.later(stream::lost));
        services.streams.add(stream);
        drain.turnAwayIfDraining(stream);
        LostConnections.whenLost(context, () -> stream.later(stream::lost));
        return stream;
    }

    private void check(CheckRequest request, StreamObserver<CheckReply> reply) {
        reply.onNext(CheckReply.newBuilder()
                .setHasDatabase(services.database.isSettled())
                .build());
        reply.onCompleted();
    }
}
