package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.controlplane.reporting.history.Event;
import java.util.Objects;

/** One service's use of one endpoint. */
public record CircuitName(String service, String endpoint) {
    /** That of a transition. */
    public static CircuitName of(Event transition) {
        return new CircuitName(
                Objects.requireNonNull(transition.service()), Objects.requireNonNull(transition.endpoint()));
    }

    /** The endpoint's text before its first slash. */
    public String dependency() {
        int slash = endpoint.indexOf('/');
        return slash < 0 ? endpoint : endpoint.substring(0, slash);
    }
}
