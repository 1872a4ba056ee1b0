package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.editing.revision.Revision;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How some agents of one service stand, which is all that their status depends on. */
record AgentState(
        String service,
        boolean reachable,
        boolean departed,
        @Nullable AppliedSnapshot holding,
        List<String> capabilities) {
    private static final int MOST_NAMED = 20;

    AgentStatus status(Catalog catalog) {
        if (departed) {
            return AgentStatus.DEPARTED;
        }
        if (!reachable) {
            return AgentStatus.UNREACHABLE;
        }
        if (diverged(catalog)) {
            return AgentStatus.DIVERGED;
        }
        if (!holdsCurrentContent(catalog)) {
            return AgentStatus.PENDING;
        }
        if (!refusals().isEmpty()) {
            return AgentStatus.REFUSED;
        }
        return snapshot(catalog).leftOut().isEmpty() ? AgentStatus.IN_SYNC : AgentStatus.PARTIAL;
    }

    List<Agent.MissingPart> missing(Catalog catalog) {
        return snapshot(catalog).leftOut().entrySet().stream()
                .map(part -> new Agent.MissingPart(
                        part.getKey(),
                        part.getValue().stream().limit(MOST_NAMED).toList()))
                .toList();
    }

    /** The parts that they lack of the policies in this change. */
    List<String> missingOf(Revision change, Catalog catalog) {
        return snapshot(catalog).leftOut().entrySet().stream()
                .filter(part -> change.policies().stream().anyMatch(part.getValue()::contains))
                .map(Map.Entry::getKey)
                .toList();
    }

    boolean diverged(Catalog catalog) {
        return holding != null
                && catalog.lineage()
                        .divergesFrom(holding.revision(), holding.revisionId(), holding.revisionTimeMillis());
    }

    /** A revision that left its snapshot as it was is never sent, so holding the current content counts too. */
    boolean hasReceived(Revision change, Catalog catalog) {
        if (holding == null) {
            return false;
        }
        if (diverged(catalog)) {
            return change.changesOverrides()
                    && holding.divergedRevision() != null
                    && holding.divergedRevision() >= change.number()
                    && catalog.reachesDiverged(change.number(), change.createdAt(), holding.revisionTimeMillis());
        }
        return (catalog.lineage().issued(holding.revision(), holding.revisionId())
                        && holding.revision() >= change.number())
                || holdsCurrentContent(catalog);
    }

    Optional<Refusal> refusalOf(Revision change) {
        return refusals().stream()
                .filter(refusal -> refusal.policy() != null
                        ? change.policies().contains(refusal.policy())
                        : String.valueOf(change.overrideId()).equals(refusal.overrideId()))
                .findFirst();
    }

    List<Refusal> refusals() {
        return holding == null ? List.of() : holding.refusals();
    }

    private boolean holdsCurrentContent(Catalog catalog) {
        return holding != null && snapshot(catalog).whole().getContentId().equals(holding.contentId());
    }

    private Catalog.ServiceSnapshot snapshot(Catalog catalog) {
        return catalog.snapshotOf(service, capabilities);
    }
}
