package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** One finding about a policy. */
public record Advice(
        String severity,
        String policy,
        String code,
        @Nullable String field,
        @Nullable Object suggested,
        String message) {}
