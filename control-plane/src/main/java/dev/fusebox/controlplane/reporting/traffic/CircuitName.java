package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.reporting.history.Event;
import dev.fusebox.internal.policy.Dependencies;
import java.util.Objects;

/** One service's use of one endpoint. */
public record CircuitName(String service, String endpoint) {
    /** That of a transition. */
    public static CircuitName of(Event transition) {
        return new CircuitName(
                Objects.requireNonNull(transition.service()), Objects.requireNonNull(transition.endpoint()));
    }

    public String dependency() {
        return Dependencies.of(endpoint);
    }
}
