package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.internal.policy.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a token or a person may change: the calls that some services make, and the calls to some dependencies. */
public record Limits(List<String> services, List<String> dependencies) {
    /** Null if neither list is given, which limits nothing. */
    static @Nullable Limits of(@Nullable List<String> services, @Nullable List<String> dependencies) {
        return services == null && dependencies == null
                ? null
                : new Limits(
                        Objects.requireNonNullElse(services, List.of()),
                        Objects.requireNonNullElse(dependencies, List.of()));
    }

    /** Null stands for every service. */
    boolean hasService(@Nullable String service) {
        return service != null && services.contains(service);
    }

    boolean allowsOverride(Scope scope) {
        return hasService(scope.service()) || TeamNames.isWithin(scope.endpoint(), dependencies);
    }

    /** A policy that names a service belongs to that service, whatever it calls. */
    boolean allowsPolicy(Scope scope) {
        return scope.service() == null
                ? TeamNames.isWithin(scope.endpoint(), dependencies)
                : hasService(scope.service());
    }

    String describe() {
        List<String> parts = new ArrayList<>(services);
        dependencies.forEach(dependency -> parts.add("calls to " + dependency));
        return String.join(", ", parts);
    }
}
