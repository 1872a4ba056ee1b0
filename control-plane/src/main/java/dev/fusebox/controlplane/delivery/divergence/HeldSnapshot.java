package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Snapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * What one service's diverged agents hold.
 *
 * @param limited whether they came with a token that is limited to some services
 * @param timeMillis when its revision was made
 * @param leftOut by policy, the parts that its agents were never sent
 * @param createdRevisions of the overrides, which their rank depends on
 */
record HeldSnapshot(
        String service,
        boolean limited,
        long timeMillis,
        Map<String, Policy> policies,
        Map<String, List<String>> leftOut,
        Map<UUID, Held> overrides,
        Map<UUID, Long> createdRevisions) {

    /** Leaves out what this server does not understand, and what is not for that service, which no true snapshot has. */
    static HeldSnapshot of(String service, boolean limited, Snapshot snapshot) {
        Map<String, Policy> policies = new HashMap<>();
        Map<String, List<String>> leftOut = new HashMap<>();
        for (var message : snapshot.getPoliciesList()) {
            understood(() -> KnownParts.of(PolicyMessages.fieldsOf(message)).policy())
                    .filter(policy -> Scope.of(policy).reachesService(service))
                    .ifPresent(policy -> {
                        policies.put(policy.name(), policy);
                        leftOut.put(policy.name(), message.getLeftOutList());
                    });
        }
        Map<UUID, Held> overrides = new HashMap<>();
        Map<UUID, Long> createdRevisions = new HashMap<>();
        for (var message : snapshot.getOverridesList()) {
            understood(() -> toOverride(message))
                    .filter(order -> order.scope().reachesService(service))
                    .ifPresent(order -> {
                        overrides.put(order.id(), order);
                        createdRevisions.put(order.id(), message.getCreatedRevision());
                    });
        }
        return new HeldSnapshot(
                service, limited, snapshot.getRevisionTimeMs(), policies, leftOut, overrides, createdRevisions);
    }

    private static Held toOverride(dev.fusebox.protocol.v1.OverrideOrder message) {
        double percent = OverrideFields.PERCENT.type().read("percent", message.getPercent());
        if (message.getExpiresAtMs() < 0
                || message.getExpiresAtMs()
                        > Instant.parse("9999-01-01T00:00:00Z").toEpochMilli()) {
            throw new IllegalArgumentException("No override ends then");
        }
        OverrideAction action = Choices.of(OverrideAction.class).read("action", message.getAction());
        if (action.isDrill() && !message.hasExpiresAtMs()) {
            throw new IllegalArgumentException("Every drill ends");
        }
        return new Held(
                UUID.fromString(message.getId()),
                action,
                Texts.checkName("endpoint", message.getEndpoint()),
                message.getService().isEmpty() ? null : message.getService(),
                message.getInstance().isEmpty() ? null : Texts.checkName("instance", message.getInstance()),
                percent == 100 ? null : percent,
                action == OverrideAction.INJECT_DELAY
                        ? OverrideFields.DELAY
                                .type()
                                .read("delay", message.getDelayMs() + "ms")
                                .toMillis()
                        : null,
                message.hasExpiresAtMs() ? Instant.ofEpochMilli(message.getExpiresAtMs()) : null);
    }

    private static <T> Optional<T> understood(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
