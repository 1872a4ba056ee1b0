package dev.fusebox.controlplane.editing.override;

import dev.fusebox.internal.policy.Scope;
import org.jspecify.annotations.Nullable;

/** An order to close the matching breakers of the instances that are connected now, and empty their windows. */
public record Reset(
        long revision,
        String endpoint,
        @Nullable String service,
        @Nullable String instance) {

    public Scope scope() {
        return new Scope(endpoint, service, instance);
    }
}
