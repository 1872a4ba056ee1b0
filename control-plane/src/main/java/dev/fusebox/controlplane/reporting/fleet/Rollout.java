package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.editing.revision.Revision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How far one change has got. Saved is not applied. */
public record Rollout(
        long revision,

        @Schema(description = "Instances that have acknowledged the change, and run all of it.")
        int applied,

        @Schema(description = "Instances that the change concerns and that have not departed.")
        int total,

        @Schema(description = "Of the others, those that are connected and have yet to answer.")
        int pending,

        @Schema(
                description =
                        "Of the others, those that are not connected. The rest have refused it, run only a part of it, or are diverged.")
        int unreachable,

        @Schema(description = "The first 100 of the others.")
        List<Laggard> waiting,

        @Schema(description = "Services that the change concerns, and that may be running with no link.")
        List<String> silentServices) {

    private static final int MAX_NAMED = 100;

    /** An instance that does not run the change. */
    public record Laggard(
            String service,
            String instance,
            AgentStatus status,

            @Schema(description = "Why it refused or, if it is partial, what it lacks.") @Nullable
            String reason) {}

    static Rollout of(Revision change, List<AgentRows.Cohort> cohorts, List<SilentService> silent, Catalog catalog) {
        int applied = 0;
        int total = 0;
        Map<AgentStatus, Integer> lagging = new EnumMap<>(AgentStatus.class);
        List<Laggard> waiting = new ArrayList<>();
        for (AgentRows.Cohort cohort : cohorts) {
            AgentState standing = cohort.standing();
            if (!change.concernsService(standing.service())) {
                continue;
            }
            List<String> instances = change.instance() == null
                    ? cohort.instances()
                    : cohort.instances().stream()
                            .filter(change.instance()::equals)
                            .toList();
            total += instances.size();
            Optional<String> refusal = standing.refusalOf(change).map(Refusal::reason);
            boolean runs = refusal.isEmpty() && standing.hasReceived(change, catalog);
            List<String> missing = standing.missingOf(change, catalog);
            if (runs && missing.isEmpty()) {
                applied += instances.size();
                continue;
            }
            AgentStatus status = runs ? AgentStatus.PARTIAL : standing.status(catalog);
            String reason = runs ? "its agent lacks " + String.join(", ", missing) : refusal.orElse(null);
            lagging.merge(status, instances.size(), Integer::sum);
            instances.stream()
                    .sorted()
                    .limit(MAX_NAMED - waiting.size())
                    .forEach(instance -> waiting.add(new Laggard(standing.service(), instance, status, reason)));
        }
        waiting.sort(Comparator.comparing(Laggard::service).thenComparing(Laggard::instance));
        return new Rollout(
                change.number(),
                applied,
                total,
                lagging.getOrDefault(AgentStatus.PENDING, 0),
                lagging.getOrDefault(AgentStatus.UNREACHABLE, 0),
                waiting,
                silent.stream()
                        .map(SilentService::service)
                        .filter(change::concernsService)
                        .toList());
    }
}
