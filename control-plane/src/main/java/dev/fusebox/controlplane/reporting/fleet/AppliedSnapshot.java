package dev.fusebox.controlplane.reporting.fleet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot that an agent has acknowledged.
 *
 * @param divergedRevision the revision of this database whose overrides it has taken while diverged, or null
 */
public record AppliedSnapshot(
        long revision,
        String revisionId,
        long revisionTimeMillis,
        String contentId,
        @Nullable Long divergedRevision,
        List<Refusal> refusals) {}
