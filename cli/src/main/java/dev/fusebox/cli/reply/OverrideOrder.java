package dev.fusebox.cli.reply;

import dev.fusebox.internal.policy.Scope;
import org.jspecify.annotations.Nullable;

/** An operator's override. */
public record OverrideOrder(
        String id,
        String action,
        @Nullable Double percent,
        @Nullable Long delayMillis,
        String endpoint,
        @Nullable String service,
        @Nullable String instance,
        @Nullable OverrideStanding standing,
        @Nullable String expiresAt,
        String author,
        String reason,
        long revision)
        implements Scoped {
    public record OverrideStanding(String state, @Nullable String detail) {}

    public Scope scope() {
        return new Scope(endpoint, service, instance);
    }

    /** Empty if the server does not rank overrides. */
    public String state() {
        return standing == null ? "" : standing.state();
    }
}
