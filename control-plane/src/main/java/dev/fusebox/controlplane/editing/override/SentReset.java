package dev.fusebox.controlplane.editing.override;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The answer to a reset. */
public record SentReset(
        long revision,
        String endpoint,
        @Nullable String service,
        @Nullable String instance,

        @Schema(description = "The force-opens on some of its calls. A reset does not lift them.")
        List<OverrideOrder> forcedOpenBy) {}
