package dev.fusebox.controlplane.snapshot;

import com.google.protobuf.MessageLite;
import dev.fusebox.controlplane.override.OverrideOrder;
import dev.fusebox.controlplane.policy.PolicyVersion;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.runtime.util.HashUtil;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The whole store at one revision. Immutable; each service's snapshot is built once, when it is first asked for. */
public final class Catalog {
    private record Entry(Scope scope, Policy message) {}

    private final Revision revision;
    private final SortedMap<String, Entry> policies;
    private final List<OverrideOrder> overrides;
    private final Map<String, Snapshot> snapshots = new ConcurrentHashMap<>();

    private Catalog(
            Revision revision,
            SortedMap<String, Entry> policies,
            List<PolicyVersion> changes,
            List<OverrideOrder> overrides) {
        this.revision = revision;
        this.policies = policies;
        this.overrides = overrides;
        for (PolicyVersion change : changes) {
            if (change.policy() == null) {
                policies.remove(change.name());
            } else {
                VersionedPolicy saved = new VersionedPolicy(change.policy(), change.version());
                policies.put(change.name(), new Entry(saved.scope(), PolicyMessages.toMessage(saved)));
            }
        }
    }

    static Catalog of(Revision revision, List<PolicyVersion> current, List<OverrideOrder> overrides) {
        return new Catalog(revision, new TreeMap<>(), current, overrides);
    }

    /** The changes are those since this catalog's revision, oldest first. */
    Catalog advancedTo(Revision next, List<PolicyVersion> changes, List<OverrideOrder> newOverrides) {
        return new Catalog(next, new TreeMap<>(policies), changes, newOverrides);
    }

    public Revision revision() {
        return revision;
    }

    public List<OverrideOrder> overrides() {
        return overrides;
    }

    public Snapshot snapshotOf(String service) {
        return snapshots.computeIfAbsent(service, this::build);
    }

    private Snapshot build(String service) {
        Snapshot.Builder snapshot = Snapshot.newBuilder();
        policies.values().stream()
                .filter(entry -> entry.scope().reachesService(service))
                .forEach(entry -> snapshot.addPolicies(entry.message()));
        overrides.stream()
                .filter(order -> order.scope().reachesService(service))
                .forEach(order -> snapshot.addOverrides(toMessage(order)));
        return snapshot.setContentId(digest(snapshot.build()))
                .setRevision(revision.number())
                .setRevisionId(revision.id().toString())
                .build();
    }

    /** The same content gives the same bytes on every replica, since fields are written in the order of core's tables. */
    private static String digest(MessageLite content) {
        return HashUtil.sha256(content.toByteArray());
    }

    private static dev.fusebox.protocol.v1.OverrideOrder toMessage(OverrideOrder order) {
        var message = dev.fusebox.protocol.v1.OverrideOrder.newBuilder()
                .setId(order.id().toString())
                .setAction(Choices.word(order.action()))
                .setEndpoint(order.endpoint())
                .setService(Objects.requireNonNullElse(order.service(), ""))
                .setInstance(Objects.requireNonNullElse(order.instance(), ""))
                .setPercent(Objects.requireNonNullElse(order.percent(), 100.0))
                .setCreatedRevision(order.createdRevision());
        if (order.expiresAt() != null) {
            message.setExpiresAtMs(order.expiresAt().toEpochMilli());
        }
        return message.build();
    }
}
