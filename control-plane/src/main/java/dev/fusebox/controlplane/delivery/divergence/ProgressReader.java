package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.editing.revision.Lineage;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Progress}, without reading any snapshot. */
@Singleton
class ProgressReader {
    /** A service's instances that stand alike. Those with no revision hold nothing. */
    record Cohort(
            String service,
            boolean reachable,
            long revision,
            @Nullable String revisionId,
            long revisionTimeMillis) {

        boolean agreesWith(Lineage lineage) {
            return reachable && (revisionId == null || !lineage.divergesFrom(revision, revisionId, revisionTimeMillis));
        }
    }

    private final Sql sql;
    private final Lineages lineages;
    private final HeldSnapshots snapshots;
    private final Catalogs catalogs;

    ProgressReader(Sql sql, Lineages lineages, HeldSnapshots snapshots, Catalogs catalogs) {
        this.sql = sql;
        this.lineages = lineages;
        this.snapshots = snapshots;
        this.catalogs = catalogs;
    }

    Progress read() {
        boolean diverged = lineages.divergedSince().isPresent();
        List<String> sent = snapshots.services().stream().sorted().toList();
        return new Progress(
                diverged, !snapshots.adoptions().isEmpty(), uncompared(Set.copyOf(sent)), diverged ? List.of() : sent);
    }

    private List<String> uncompared(Set<String> sent) {
        Lineage lineage = catalogs.latest().lineage();
        Map<String, Boolean> agreeing = sql.query(Cohort.class, """
                select distinct service, reachable, coalesce(holding -> 'revision', '0') as revision, holding -> 'revisionId' as "revisionId",
                       coalesce(holding -> 'revisionTimeMillis', '0') as "revisionTimeMillis"
                from agent_presence where not departed
                """).stream()
                .collect(Collectors.toMap(Cohort::service, cohort -> cohort.agreesWith(lineage), Boolean::logicalAnd));
        return sql.query(HeldSnapshots.Service.class, """
                select service from agent union select service from policy where service is not null
                union select service from override where service is not null
                """).stream()
                .map(HeldSnapshots.Service::service)
                .filter(service -> !sent.contains(service) && !agreeing.getOrDefault(service, false))
                .sorted()
                .toList();
    }
}
