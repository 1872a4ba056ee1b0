package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.delivery.lease.LeaseChannel;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Heartbeat;
import dev.fusebox.protocol.v1.ReportsStored;
import dev.fusebox.protocol.v1.Reset;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.TransitionsStored;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is owed to one agent. It holds no queue of messages: it works out the next one when the transport can take it,
 * so a slow agent costs no memory and is sent only the newest snapshot.
 */
final class Downlink {
    private static final int MAX_RESETS = 1000;

    private final ServerCallStreamObserver<ServerMessage> call;
    private final StreamServices services;
    private final SnapshotSelector selector;
    private final Set<String> resets = new LinkedHashSet<>();
    private final ReportsStored.Builder reportsStored = ReportsStored.newBuilder();
    private @Nullable LeaseChannel leases;
    private long reportIntervalMillis;
    private long storedThrough;
    private long lastSent;
    private boolean saidNoDatabase;
    private boolean admitted;

    Downlink(ServerCallStreamObserver<ServerMessage> call, StreamServices services, SnapshotSelector selector) {
        this.call = call;
        this.services = services;
        this.selector = selector;
    }

    void carry(LeaseChannel channel) {
        leases = channel;
    }

    void reset(String endpoint) {
        if (resets.size() < MAX_RESETS) {
            resets.add(endpoint);
        }
    }

    void transitionsStored(long throughNumber) {
        storedThrough = throughNumber;
        flush();
    }

    /** An agent that does not read them sends those reports again, and is answered then. */
    void reportsStored(List<Long> numbers) {
        if (reportsStored.getNumbersCount() < Wire.REPORTS_KEPT) {
            reportsStored.addAllNumbers(numbers);
        }
        flush();
    }

    /** Until then the agent keeps its backlog of reports. */
    void welcome() {
        admitted = true;
        flush();
    }

    /** For what falls due with time. Whatever else is owed causes a flush of its own. */
    void flushIfDue() {
        if (owesWelcome() || owesHeartbeat() || !selector.isSettled()) {
            flush();
        }
    }

    void flush() {
        while (call.isReady()) {
            ServerMessage.Builder message = next();
            if (message == null) {
                return;
            }
            lastSent = System.nanoTime();
            call.onNext(message.setServerTimeMs(services.clock.millis()).build());
        }
    }

    private ServerMessage.@Nullable Builder next() {
        if (owesWelcome()) {
            reportIntervalMillis = services.streams.reportIntervalMillis();
            return ServerMessage.newBuilder().setWelcome(OpenStreams.welcome(reportIntervalMillis));
        }
        // Ahead of a snapshot, so that an agent which is ready also knows which circuits are open.
        ServerMessage.Builder lease = leases == null ? null : leases.next();
        if (lease != null) {
            return lease;
        }
        ServerMessage.Builder order = selector.next();
        if (order != null) {
            return order;
        }
        if (!resets.isEmpty()) {
            String endpoint = resets.iterator().next();
            resets.remove(endpoint);
            return ServerMessage.newBuilder().setReset(Reset.newBuilder().setEndpoint(endpoint));
        }
        if (storedThrough > 0) {
            TransitionsStored stored = TransitionsStored.newBuilder()
                    .setThroughNumber(storedThrough)
                    .build();
            storedThrough = 0;
            return ServerMessage.newBuilder().setTransitionsStored(stored);
        }
        if (reportsStored.getNumbersCount() > 0) {
            ReportsStored stored = reportsStored.build();
            reportsStored.clear();
            return ServerMessage.newBuilder().setReportsStored(stored);
        }
        if (!owesHeartbeat()) {
            return null;
        }
        saidNoDatabase = services.database.isDown();
        return ServerMessage.newBuilder().setHeartbeat(Heartbeat.newBuilder().setNoDatabase(saidNoDatabase));
    }

    private boolean owesWelcome() {
        return admitted && reportIntervalMillis != services.streams.reportIntervalMillis();
    }

    private boolean owesHeartbeat() {
        return saidNoDatabase != services.database.isDown() || System.nanoTime() - lastSent >= Wire.HEARTBEAT.toNanos();
    }
}
