package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** An entry of the timeline. */
public record Event(
        long id,
        String type,
        String time,
        @Nullable String endpoint,
        @Nullable String service,
        @Nullable String instance,
        @Nullable String author,
        @Nullable String token,
        @Nullable String target,
        @Nullable Long changeRequest,
        @Nullable String policy,
        @Nullable Long policyVersion,
        @Nullable String action,
        @Nullable Double percent,
        @Nullable Long delayMillis,
        boolean drill,
        @Nullable String reason,
        @Nullable String from,
        @Nullable String to,
        @Nullable String cause,
        @Nullable Evidence evidence,
        @Nullable Dropped droppedBefore)
        implements Scoped {
    public record Evidence(long calls, long failures, long slowCalls) {}

    public record Dropped(long offline, long backlogged, long overAllowance) {}
}
