package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs.Published;
import dev.fusebox.controlplane.editing.override.HeldOverrides;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.editing.override.Resets;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.editing.revision.Lineage;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.tuning.candidate.Candidates;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.PersistenceException;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;

/** Reads a catalog from one consistent view of the database. */
@ApplicationScoped
class CatalogReader {
    private final Revisions revisions;
    private final Lineages lineages;
    private final Policies policies;
    private final Overrides overrides;
    private final Candidates candidates;
    private final HeldOverrides held;
    private final Resets resets;
    private final Sql sql;

    CatalogReader(
            Revisions revisions,
            Lineages lineages,
            Policies policies,
            Overrides overrides,
            Candidates candidates,
            HeldOverrides held,
            Resets resets,
            Sql sql) {
        this.revisions = revisions;
        this.lineages = lineages;
        this.policies = policies;
        this.overrides = overrides;
        this.candidates = candidates;
        this.held = held;
        this.resets = resets;
        this.sql = sql;
    }

    /** Reads only what has changed, if the database has gone on from the catalog before. Empty if nothing has. */
    @Transactional(TxType.REQUIRES_NEW)
    Optional<Published> after(@Nullable Catalog before) {
        return sql.promptly(() -> readAfter(before));
    }

    private Optional<Published> readAfter(@Nullable Catalog before) {
        sql.useOneSnapshot();
        if (!lineages.isWhole()) {
            throw new PersistenceException(new SQLException(
                    "it is being restored, or has lost its foreign keys", PSQLState.CONNECTION_REJECTED.getState()));
        }
        Revision revision = revisions.latest();
        if (before != null && before.revision().id().equals(revision.id())) {
            return Optional.empty();
        }
        Lineage lineage = lineages.read(before == null ? null : before.lineage());
        List<HeldOverrides.Release> released =
                lineage.divergedSince() == null ? List.of() : held.releasedAround(lineage.divergedSince());
        if (before == null
                || !lineage.issued(
                        before.revision().number(), before.revision().id().toString())) {
            StoredPolicies all = StoredPolicies.EMPTY.with(policies.current());
            return Optional.of(new Published(
                    new Catalog(revision, lineage, all, overrides.forAgents(), candidates.forAgents(), released),
                    List.of(),
                    false));
        }
        long since = before.revision().number();
        StoredPolicies changed = before.policies().with(policies.savedAfter(since));
        return Optional.of(new Published(
                new Catalog(revision, lineage, changed, overrides.forAgents(), candidates.forAgents(), released),
                resets.orderedAfter(since),
                true));
    }
}
