package dev.fusebox.controlplane.instance;

import dev.fusebox.controlplane.fleet.Refusal;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.controlplane.snapshot.Catalog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the database knows of an agent.
 *
 * @param ownRevision the revision that it acknowledged, if this database issued it
 */
record AgentRow(
        String service,
        String instance,
        UUID startId,
        boolean reachable,
        boolean departed,
        @Nullable Long revision,
        @Nullable Long ownRevision,
        @Nullable String contentId,
        Instant lastContact,
        Instant startedAt,
        String agentVersion,
        Map<String, String> labels,
        List<Refusal> refusals,
        long droppedTransitions) {

    AgentStatus status(Catalog catalog) {
        if (departed) {
            return AgentStatus.DEPARTED;
        }
        if (!reachable) {
            return AgentStatus.UNREACHABLE;
        }
        if (!holdsCurrentContent(catalog)) {
            return AgentStatus.PENDING;
        }
        return refusals.isEmpty() ? AgentStatus.IN_SYNC : AgentStatus.REFUSED;
    }

    /** A revision that left its snapshot as it was is never sent, so holding the current content counts too. */
    boolean hasReceived(Revision change, Catalog catalog) {
        return (ownRevision != null && ownRevision >= change.number()) || holdsCurrentContent(catalog);
    }

    Optional<Refusal> refusalOf(Revision change) {
        String subject = change.subject();
        return refusals.stream()
                .filter(refusal ->
                        subject != null && (subject.equals(refusal.policy()) || subject.equals(refusal.overrideId())))
                .findFirst();
    }

    Agent toAgent(Catalog catalog) {
        return new Agent(
                service,
                instance,
                startId,
                status(catalog),
                revision,
                lastContact,
                startedAt,
                agentVersion,
                labels,
                refusals,
                droppedTransitions);
    }

    private boolean holdsCurrentContent(Catalog catalog) {
        return catalog.snapshotOf(service).getContentId().equals(contentId);
    }
}
