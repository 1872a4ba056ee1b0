package dev.fusebox.controlplane.editing.override;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.OverrideAction;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** One with an action that this release does not know is left to newer replicas, which list it and end it. */
@Singleton
class OverrideRows implements PanacheRepositoryBase<OverrideRow, UUID> {

    private static final List<String> KNOWN = Choices.words(OverrideAction.class);

    /** Oldest first, also those whose time is up. */
    List<OverrideRow> stored() {
        return list("action in ?1 order by createdRevision", KNOWN);
    }

    /** Newest first. */
    PanacheQuery<OverrideRow> active(Instant now) {
        return find("(expiresAt is null or expiresAt > ?1) and action in ?2 order by createdRevision desc", now, KNOWN);
    }

    PanacheQuery<OverrideRow> expired(Instant now) {
        return find("expiresAt <= ?1 and action in ?2 order by expiresAt", now, KNOWN);
    }
}
