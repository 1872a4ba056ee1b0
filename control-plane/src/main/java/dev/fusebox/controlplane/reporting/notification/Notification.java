package dev.fusebox.controlplane.reporting.notification;

import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A message to one target, and what has become of it. */
public record Notification(
        long number,
        String target,
        Message message,
        DeliveryStatus status,
        int attempts,

        @Schema(description = "Only while it is pending.") @Nullable
        Instant nextAttemptAt,

        @Schema(description = "Why the last attempt failed.") @Nullable
        String problem) {

    /** One that has failed is not tried again. */
    public enum DeliveryStatus {
        PENDING,
        DELIVERED,
        FAILED
    }
}
