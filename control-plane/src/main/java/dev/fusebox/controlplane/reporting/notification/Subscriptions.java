package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the targets that a message is for. */
@Singleton
class Subscriptions {
    private final Sql sql;

    /** As they were last looked at, since an override must not wait for them to be counted. */
    private volatile @Nullable List<CircuitInstances> circuits;

    Subscriptions(Sql sql) {
        this.sql = sql;
    }

    /** A target in a format from a newer release is left to its replicas. */
    List<Subscription> all() {
        return sql.query(Subscription.class, """
                select id as target, format, coalesce(services, '[]') as services, coalesce(dependencies, '[]') as dependencies,
                       coalesce(types, '[]') as types
                from notification_target where ?::jsonb @> to_jsonb(format) order by name
                """, Choices.words(Target.Format.class));
    }

    /** Null while nobody looks at them. */
    void noteCircuits(@Nullable List<CircuitInstances> latest) {
        circuits = latest;
    }

    /** For a message about overrides or policies, which pages nobody. */
    List<UUID> targetsOf(MessageType type, List<Scope> scopes) {
        Map<Scope, Optional<Set<String>>> callers = new HashMap<>();
        return all().stream()
                .filter(one -> !one.format().pages() && one.takes(type))
                .filter(one -> scopes.stream()
                        .anyMatch(scope -> one.covers(scope, () -> callers.computeIfAbsent(scope, this::callersOf))))
                .map(Subscription::target)
                .toList();
    }

    private Optional<Set<String>> callersOf(Scope scope) {
        if (scope.service() != null) {
            return Optional.of(Set.of(scope.service()));
        }
        return Optional.ofNullable(circuits)
                .map(known -> known.stream()
                        .filter(circuit -> scope.matchesEndpoint(circuit.endpoint()))
                        .map(CircuitInstances::service)
                        .collect(Collectors.toSet()));
    }
}
