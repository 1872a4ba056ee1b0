package dev.fusebox.controlplane.override;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.OverrideAction;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "override")
@SuppressWarnings("NullAway.Init")
class OverrideRow {
    @Id
    UUID id;

    String action;
    String endpoint;

    @Nullable
    String service;

    @Nullable
    String instance;

    @Nullable
    Double percent;

    String reason;
    String author;
    Instant createdAt;

    @Nullable
    Instant expiresAt;

    long createdRevision;
    long revision;

    OverrideOrder toOrder() {
        OverrideAction parsed = Choices.of(OverrideAction.class).read("action", action);
        return new OverrideOrder(
                id,
                parsed,
                endpoint,
                service,
                instance,
                percent,
                reason,
                author,
                createdAt,
                expiresAt,
                createdRevision,
                revision);
    }
}
