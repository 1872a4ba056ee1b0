package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Which messages a target gets: those about its services or its dependencies, if they are of its types. An empty list rules nothing out. */
record Subscription(
        UUID target, Target.Format format, List<String> services, List<String> dependencies, List<String> types) {
    boolean takes(MessageType type) {
        return types.isEmpty() || types.contains(Choices.word(type));
    }

    boolean covers(CircuitName circuit) {
        return coversAllCallers(circuit.endpoint()) || services.contains(circuit.service());
    }

    boolean coversAllCallers(String endpoint) {
        return isForEveryone() || TeamNames.isWithin(endpoint, dependencies);
    }

    /** For an override or a policy. The callers are the services that it reaches, or empty if those are not known. */
    boolean covers(Scope scope, Supplier<Optional<Set<String>>> callers) {
        return isForEveryone()
                || TeamNames.overlaps(scope, dependencies)
                || (!services.isEmpty()
                        && callers.get()
                                .map(known -> !Collections.disjoint(known, services))
                                .orElse(true));
    }

    private boolean isForEveryone() {
        return services.isEmpty() && dependencies.isEmpty();
    }
}
