package dev.fusebox.benchmarks.fleet;

import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.Reset;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.stub.StreamObserver;
import io.quarkus.grpc.GrpcService;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The least that Quarkus can do: on a POST, 500 bytes to every stream, with no database, heartbeat or answer. */
@GrpcService
public class BareBroadcast extends ControlPlaneGrpc.ControlPlaneImplBase {
    /** The variable with the time of day, in milliseconds, before which it keeps its port closed. */
    static final String LISTEN_AT = "LISTEN_AT";

    private static final ServerMessage MESSAGE = ServerMessage.newBuilder()
            .setReset(Reset.newBuilder().setEndpoint("x".repeat(500)))
            .build();

    private record Listener(Context context, StreamObserver<ServerMessage> responses) {}

    private final Queue<Listener> listeners = new ConcurrentLinkedQueue<>();

    @Override
    public StreamObserver<AgentMessage> connect(StreamObserver<ServerMessage> responses) {
        listeners.add(new Listener(Vertx.currentContext(), responses));
        responses.onNext(MESSAGE);
        return new StreamObserver<>() {
            @Override
            public void onNext(AgentMessage message) {}

            @Override
            public void onError(Throwable cause) {}

            @Override
            public void onCompleted() {}
        };
    }

    /** Quarkus opens the port after this event. */
    void awaitTimeToListen(@Observes StartupEvent event) throws InterruptedException {
        long listenAt = Long.parseLong(System.getenv().getOrDefault(LISTEN_AT, "0"));
        Thread.sleep(Math.max(0, listenAt - System.currentTimeMillis()));
    }

    void route(@Observes Router router) {
        router.post("/api/v1/broadcasts").blockingHandler(request -> {
            listeners.forEach(listener -> listener.context()
                    .runOnContext(nothing -> listener.responses().onNext(MESSAGE)));
            request.end("{}");
        });
    }
}
