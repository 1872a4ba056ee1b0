package dev.fusebox.controlplane.reporting.notification;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Where notifications go. */
public record Target(
        UUID id,
        String name,
        Format format,

        @Schema(
                description =
                        "The scheme, host and port of its address. The rest is often a secret, and is never shown.")
        String origin,

        @Nullable String dashboardUrl,

        @Schema(
                description =
                        "It is told of the calls that these make, and of those to its dependencies. With neither, of all.")
        @Nullable
        List<String> services,

        @Nullable List<String> dependencies,

        @Schema(description = "The only types of message that it gets. Absent for all.") @Nullable
        List<String> types,

        String createdBy,
        Instant createdAt,

        TargetState state,

        @Schema(description = "How many messages are waiting.")
        int pending,

        @Schema(description = "Why it is sent nothing, or why the last attempt failed.") @Nullable
        String problem) {

    /** Only an active target is sent messages. */
    @Schema(
            description =
                    "unconfirmed came from a backup, gone has answered 410, and locked is encrypted under a key that this server lacks.")
    public enum TargetState {
        ACTIVE,
        UNCONFIRMED,
        GONE,
        LOCKED
    }

    /** Slack's is that of its incoming webhooks. */
    public enum Format {
        JSON,
        SLACK,
        PAGERDUTY,
        ALERTMANAGER;

        /** Whether it is sent incidents, in place of messages. */
        boolean pages() {
            return this == PAGERDUTY || this == ALERTMANAGER;
        }
    }
}
