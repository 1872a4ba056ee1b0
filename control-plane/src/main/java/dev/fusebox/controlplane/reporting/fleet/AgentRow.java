package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the database knows of an agent. */
record AgentRow(
        AgentState standing,
        String instance,
        UUID startId,
        Instant lastContact,
        Instant startedAt,
        String agentVersion,
        Map<String, String> labels,
        long droppedTransitions,
        Agent.@Nullable LockOut lockedOut) {

    Agent toAgent(Catalog catalog) {
        return new Agent(
                standing.service(),
                instance,
                startId,
                standing.status(catalog),
                standing.holding() == null ? null : standing.holding().revision(),
                lastContact,
                startedAt,
                agentVersion,
                labels,
                standing.refusals(),
                standing.missing(catalog),
                droppedTransitions,
                lockedOut);
    }
}
