package dev.fusebox.controlplane.delivery;

import dev.fusebox.controlplane.snapshot.Catalogs;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Heartbeat;
import dev.fusebox.protocol.v1.Reset;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import dev.fusebox.protocol.v1.TransitionsStored;
import dev.fusebox.protocol.v1.Welcome;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is owed to one agent. It holds no queue of messages: it works out the next one when the transport can take it,
 * so a slow agent costs no memory and is sent only the newest snapshot.
 */
final class Downlink {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(5);

    private final ServerCallStreamObserver<ServerMessage> call;
    private final Catalogs catalogs;
    private final Clock clock;
    private final Set<String> resets = new LinkedHashSet<>();

    private @Nullable String service;
    private boolean welcomed;
    private String sentContentId = "";
    private long storedThrough;
    private long lastSent;

    Downlink(ServerCallStreamObserver<ServerMessage> call, Catalogs catalogs, Clock clock) {
        this.call = call;
        this.catalogs = catalogs;
        this.clock = clock;
    }

    void open(String helloService) {
        service = helloService;
        flush();
    }

    void reset(String endpoint) {
        resets.add(endpoint);
    }

    void transitionsStored(long throughNumber) {
        storedThrough = throughNumber;
        flush();
    }

    void flush() {
        while (service != null && call.isReady()) {
            ServerMessage.Builder message = next(service);
            if (message == null) {
                return;
            }
            lastSent = System.nanoTime();
            call.onNext(message.setServerTimeMs(clock.millis()).build());
        }
    }

    void close(Status status) {
        if (status.isOk()) {
            call.onCompleted();
        } else {
            call.onError(status.asException());
        }
    }

    private ServerMessage.@Nullable Builder next(String forService) {
        ServerMessage.Builder message = ServerMessage.newBuilder();
        if (!welcomed) {
            welcomed = true;
            return message.setWelcome(Welcome.newBuilder().setReportIntervalMs(REPORT_INTERVAL.toMillis()));
        }
        Snapshot snapshot = catalogs.lastLoaded()
                .map(catalog -> catalog.snapshotOf(forService))
                .orElse(null);
        if (snapshot != null && !snapshot.getContentId().equals(sentContentId)) {
            sentContentId = snapshot.getContentId();
            return message.setSnapshot(snapshot);
        }
        if (!resets.isEmpty()) {
            String endpoint = resets.iterator().next();
            resets.remove(endpoint);
            return message.setReset(Reset.newBuilder().setEndpoint(endpoint));
        }
        if (storedThrough > 0) {
            message.setTransitionsStored(TransitionsStored.newBuilder().setThroughNumber(storedThrough));
            storedThrough = 0;
            return message;
        }
        return System.nanoTime() - lastSent < Wire.HEARTBEAT.toNanos()
                ? null
                : message.setHeartbeat(Heartbeat.getDefaultInstance());
    }
}
