package dev.fusebox.controlplane.instance;

import dev.fusebox.controlplane.fleet.Refusal;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.controlplane.snapshot.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How far one change has got. Saved is not applied. */
public record Rollout(
        long revision,

        @Schema(description = "Instances that have acknowledged the change and not refused it.")
        int applied,

        @Schema(description = "Instances that the change concerns and that have not departed.")
        int total,

        @Schema(description = "The first 100 of the others.")
        List<Laggard> waiting) {

    private static final int MAX_NAMED = 100;

    /** An instance that does not run the change. */
    public record Laggard(
            String service,
            String instance,
            AgentStatus status,

            @Schema(description = "Why it refused.") @Nullable
            String reason) {}

    static Rollout of(Revision change, List<AgentRow> agents, Catalog catalog) {
        int applied = 0;
        int total = 0;
        List<Laggard> waiting = new ArrayList<>();
        for (AgentRow agent : agents) {
            if (agent.departed() || !change.concerns(agent.service(), agent.instance())) {
                continue;
            }
            total++;
            Optional<String> refusal = agent.refusalOf(change).map(Refusal::reason);
            if (refusal.isEmpty() && agent.hasReceived(change, catalog)) {
                applied++;
            } else if (waiting.size() < MAX_NAMED) {
                waiting.add(
                        new Laggard(agent.service(), agent.instance(), agent.status(catalog), refusal.orElse(null)));
            }
        }
        return new Rollout(change.number(), applied, total, waiting);
    }
}
