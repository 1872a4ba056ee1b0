package dev.fusebox.controlplane.editing.override;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.UUID;

@Singleton
class OverrideRows implements PanacheRepositoryBase<OverrideRow, UUID> {

    /** Newest first. */
    PanacheQuery<OverrideRow> active(Instant now) {
        return find("expiresAt is null or expiresAt > ?1 order by createdRevision desc", now);
    }

    PanacheQuery<OverrideRow> expired(Instant now) {
        return find("expiresAt <= ?1 order by expiresAt", now);
    }
}
