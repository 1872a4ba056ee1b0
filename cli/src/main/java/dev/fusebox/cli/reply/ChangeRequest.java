package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** A write of policies that waits for a second person, or did. */
public record ChangeRequest(
        long number,
        String kind,
        String summary,
        String status,
        String author,
        String createdAt,
        @Nullable String decidedBy,
        @Nullable String reason,
        @Nullable Long revision) {}
