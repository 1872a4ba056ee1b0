package dev.fusebox.internal.link;

import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.snapshot.ShareCache;
import dev.fusebox.protocol.LeaseMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Leases;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The link's messages about limits and breakers with {@code scope: fleet}. Used only on the link's thread. */
public final class LeaseTraffic {
    private final FleetClient fleet;
    private final ShareCache cache;
    private boolean lost;

    public LeaseTraffic(FleetClient fleet, ShareCache cache) {
        this.fleet = fleet;
        this.cache = cache;
    }

    boolean isInUse() {
        return fleet.isInUse();
    }

    void newStream() {
        lost = true;
    }

    void received(Leases leases) {
        if (fleet.receive(LeaseMessages.fromMessage(leases))) {
            cache.writeLater(fleet.fallbacks());
        }
    }

    /** Nothing is kept for a stream that cannot take it now. All is said anew once it can. */
    void sendOn(@Nullable Connection connection) {
        if (!fleet.isInUse()) {
            return;
        }
        boolean writable = connection != null && connection.isWritable();
        if (writable && lost) {
            fleet.reportAgain();
            lost = false;
        }
        LeaseRequests requests = fleet.next();
        if (requests != null && connection != null && writable) {
            send(requests, connection);
        } else if (requests != null) {
            lost = true;
        }
    }

    void leaveOn(Connection connection) {
        Optional.ofNullable(fleet.leave()).ifPresent(requests -> send(requests, connection));
    }

    private static void send(LeaseRequests requests, Connection connection) {
        connection.send(AgentMessage.newBuilder()
                .setLeaseRequests(LeaseMessages.toMessage(requests))
                .build());
    }
}
