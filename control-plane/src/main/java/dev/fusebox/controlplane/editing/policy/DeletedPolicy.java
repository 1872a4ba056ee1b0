package dev.fusebox.controlplane.editing.policy;

import java.time.Instant;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A policy whose newest version is a deletion. */
@Schema(description = "A policy whose newest version is a deletion.")
public record DeletedPolicy(
        String name,
        Instant deletedAt,
        String deletedBy,
        @Schema(description = "Of the deletion.") long revision,

        @Schema(description = "The version before the deletion. A rollback to it brings the policy back.")
        long lastVersion,

        @Schema(ref = "Policy") Map<String, Object> policy) {}
