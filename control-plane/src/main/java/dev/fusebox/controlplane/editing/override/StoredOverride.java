package dev.fusebox.controlplane.editing.override;

import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An override as agents need it, whatever release started it. */
public record StoredOverride(
        UUID id,
        String action,
        Scope scope,
        @Nullable Double percent,
        @Nullable Long delayMillis,
        @Nullable Instant expiresAt,
        long createdRevision,
        long revision,
        Instant updatedAt) {}
