package dev.fusebox.controlplane.editing.revision;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** Were it mutable, each flush would compare its list of policies with a copy, in quadratic time. */
@Entity
@Immutable
@Table(name = "revision")
class RevisionRow {
    @Id
    long number;

    UUID id;
    Instant createdAt;

    @Nullable
    List<String> services;

    @Nullable
    String instance;

    List<String> policies;

    @Nullable
    UUID overrideId;

    @SuppressWarnings("NullAway.Init")
    RevisionRow() {}

    RevisionRow(Revision revision) {
        number = revision.number();
        id = revision.id();
        createdAt = revision.createdAt();
        services = revision.services();
        instance = revision.instance();
        policies = revision.policies();
        overrideId = revision.overrideId();
    }

    Revision toRevision() {
        return new Revision(number, id, createdAt, services, instance, policies, overrideId);
    }
}
