package dev.fusebox.controlplane.editing.policy;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import java.time.Instant;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A current policy as the API gives it: its own fields, and beside them what the server adds. */
@Schema(description = "A policy's own fields, with what the server adds. A PUT disregards the additions.")
public record SavedPolicy(
        @JsonAnyGetter @Schema(hidden = true) Map<String, Object> fields,
        long version,
        long revision,
        Instant updatedAt,
        String updatedBy) {

    static SavedPolicy of(PolicyVersion saved) {
        return new SavedPolicy(saved.definition(), saved.version(), saved.revision(), saved.time(), saved.author());
    }
}
