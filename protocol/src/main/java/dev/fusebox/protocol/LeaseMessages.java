package dev.fusebox.protocol;

import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.Leases;

/** Maps all that is said of leases at one time. What makes no sense is refused with an {@link IllegalArgumentException}. */
public final class LeaseMessages {
    private LeaseMessages() {}

    public static dev.fusebox.protocol.v1.LeaseRequests toMessage(LeaseRequests requests) {
        return dev.fusebox.protocol.v1.LeaseRequests.newBuilder()
                .setSentAtMs(requests.sentAt())
                .addAllShares(
                        requests.shares().stream().map(ShareMessages::toMessage).toList())
                .addAllCircuits(requests.circuits().stream()
                        .map(CircuitMessages::toMessage)
                        .toList())
                .setLeftOut(requests.leftOut())
                .build();
    }

    public static LeaseRequests fromMessage(dev.fusebox.protocol.v1.LeaseRequests message) {
        ReportedNumbers.count(
                "the number of limits and circuits",
                message.getSharesCount() + message.getCircuitsCount(),
                0,
                2 * LeaseTerms.MAX_IN_AGENT);
        return new LeaseRequests(
                ReportedNumbers.millis("sent_at_ms", message.getSentAtMs()),
                message.getSharesList().stream().map(ShareMessages::fromMessage).toList(),
                message.getCircuitsList().stream()
                        .map(CircuitMessages::fromMessage)
                        .toList(),
                message.getLeftOut());
    }

    public static dev.fusebox.protocol.v1.Leases toMessage(Leases leases) {
        return dev.fusebox.protocol.v1.Leases.newBuilder()
                .addAllShares(
                        leases.shares().stream().map(ShareMessages::toMessage).toList())
                .addAllVerdicts(leases.verdicts().stream()
                        .map(CircuitMessages::toMessage)
                        .toList())
                .setInstances(leases.instances())
                .setReportAgain(leases.reportAgain())
                .build();
    }

    public static Leases fromMessage(dev.fusebox.protocol.v1.Leases message) {
        return new Leases(
                message.getSharesList().stream().map(ShareMessages::fromMessage).toList(),
                message.getVerdictsList().stream()
                        .map(CircuitMessages::fromMessage)
                        .toList(),
                message.getInstances(),
                message.getReportAgain());
    }
}
