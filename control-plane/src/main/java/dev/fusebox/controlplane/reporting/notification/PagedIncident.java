package dev.fusebox.controlplane.reporting.notification;

import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What identifies an incident at a target. All but {@code resolved} stays as it began, since Alertmanager takes other labels for another alert. */
@Schema(description = "The incident that a message opens, updates or resolves.")
public record PagedIncident(
        @Schema(description = "PagerDuty's dedup_key.") String key,
        Instant since,
        @Nullable String owner,

        @Schema(description = "The only callers that it is about. Absent for all.") @Nullable
        List<String> services,

        boolean resolved) {

    PagedIncident asResolved() {
        return new PagedIncident(key, since, owner, services, true);
    }
}
