package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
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

    @Nullable
    Long delayMillis;

    String reason;
    String author;
    Instant createdAt;
    Instant updatedAt;

    @Nullable
    Instant expiresAt;

    long createdRevision;
    long revision;

    OverrideRow() {}

    OverrideRow(HeldOverrides.Held order, String reason, String author, Revision made) {
        id = order.id();
        action = Choices.word(order.action());
        endpoint = order.endpoint();
        service = order.service();
        instance = order.instance();
        percent = order.percent();
        delayMillis = order.delayMillis();
        expiresAt = order.expiresAt();
        this.reason = reason;
        this.author = author;
        createdAt = made.createdAt();
        updatedAt = made.createdAt();
        createdRevision = made.number();
        revision = made.number();
    }

    StoredOverride toStored() {
        return new StoredOverride(
                id,
                action,
                new Scope(endpoint, service, instance),
                percent,
                delayMillis,
                expiresAt,
                createdRevision,
                revision,
                updatedAt);
    }

    OverrideOrder toOrder() {
        OverrideAction parsed = Choices.of(OverrideAction.class).read("action", action);
        return new OverrideOrder(
                id,
                parsed,
                endpoint,
                service,
                instance,
                percent,
                delayMillis,
                reason,
                author,
                createdAt,
                updatedAt,
                expiresAt,
                createdRevision,
                revision,
                false,
                null);
    }
}
