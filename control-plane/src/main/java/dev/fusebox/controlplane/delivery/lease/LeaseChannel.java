package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.Leases;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.protocol.LeaseMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ServerMessage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One stream's leases. Of those that it is owed only the newest are kept, so a slow agent costs little memory. Thread-safe. */
public final class LeaseChannel {
    final Instance instance;

    private final LeaseChannels all;
    private final Runnable wake;
    private Map<LimitName, ShareLease> shares = Map.of();
    private Map<String, LeaseChannels.Announced> verdicts = Map.of();
    private int instances;
    private boolean reportAgain;
    private long lastSentAt = -1;
    private boolean saidGoodbye;

    LeaseChannel(Instance instance, LeaseChannels all, Runnable wake) {
        this.instance = instance;
        this.all = all;
        this.wake = wake;
    }

    /** For the stream's own thread, as is {@link #close}. Throws an {@link IllegalArgumentException} for a message that is not valid. */
    public void receive(AgentMessage message) {
        if (message.hasGoodbye()) {
            saidGoodbye = true;
        } else if (message.hasLeaseRequests()) {
            LeaseRequests requests = LeaseMessages.fromMessage(message.getLeaseRequests());
            lastSentAt = requests.sentAt();
            all.heard(this, requests);
        }
    }

    public void close() {
        all.closed(this, lastSentAt, saidGoodbye);
    }

    /** Null if nothing is owed. */
    public synchronized ServerMessage.@Nullable Builder next() {
        if (shares.isEmpty() && verdicts.isEmpty() && !reportAgain) {
            return null;
        }
        List<FleetVerdict> current = verdicts.values().stream()
                .filter(announced -> !announced.hasLapsed())
                .map(announced -> announced.verdictFor(instance))
                .toList();
        Leases leases = new Leases(List.copyOf(shares.values()), current, instances, reportAgain);
        shares = Map.of();
        verdicts = Map.of();
        reportAgain = false;
        return ServerMessage.newBuilder().setLeases(LeaseMessages.toMessage(leases));
    }

    synchronized void owe(Leases leases) {
        shares = shares.isEmpty() ? new LinkedHashMap<>() : shares;
        leases.shares().forEach(lease -> shares.put(lease.limit(), lease));
        instances = leases.instances();
        wake.run();
    }

    synchronized void owe(LeaseChannels.Announced announced) {
        verdicts = verdicts.isEmpty() ? new LinkedHashMap<>() : verdicts;
        verdicts.put(announced.announcement().verdict().endpoint(), announced);
        wake.run();
    }

    synchronized void askToReportAgain() {
        reportAgain = true;
        wake.run();
    }
}
