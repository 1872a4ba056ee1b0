package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** One instance's breaker. */
public record InstanceBreaker(
        String instance, String state, @Nullable String since) {}
