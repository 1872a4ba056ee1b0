package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.controlplane.editing.override.HeldOverrides;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.revision.Lineage;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.tuning.candidate.Candidate;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.runtime.util.HashUtil;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The whole store at one revision. Immutable; each service's snapshot is built once, when it is first asked for. */
public final class Catalog {
    /**
     * One service's snapshot.
     *
     * @param brief the same without the policies, for an agent that has them
     */
    public record ServiceSnapshot(Snapshot whole, Snapshot brief) {}

    private final Revision revision;
    private final Lineage lineage;
    private final StoredPolicies policies;
    private final List<OverrideOrder> overrides;
    private final List<Candidate> candidates;
    private final Set<String> overriddenServices;
    private final List<HeldOverrides.Release> released;
    private final Map<String, ServiceSnapshot> snapshots = new ConcurrentHashMap<>();

    /** The released overrides are for diverged agents. */
    Catalog(
            Revision revision,
            Lineage lineage,
            StoredPolicies policies,
            List<OverrideOrder> overrides,
            List<Candidate> candidates,
            List<HeldOverrides.Release> released) {
        this.revision = revision;
        this.lineage = lineage;
        this.policies = policies;
        this.overrides = overrides;
        this.released = released;
        this.candidates = candidates;
        overriddenServices = overrides.stream()
                .map(OverrideOrder::service)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    public Revision revision() {
        return revision;
    }

    public Lineage lineage() {
        return lineage;
    }

    public List<OverrideOrder> overrides() {
        return overrides;
    }

    public ServiceSnapshot snapshotOf(String service) {
        return snapshots.computeIfAbsent(
                policies.names(service) || overriddenServices.contains(service) ? service : "", this::build);
    }

    /** Whether an agent that diverges at a revision made at that time is to take a change to an override. */
    public boolean reachesDiverged(long changeRevision, Instant changedAt, long heldTimeMillis) {
        Long since = lineage.divergedSince();
        return since != null && changeRevision > since && changedAt.toEpochMilli() > heldTimeMillis;
    }

    /** What an agent that holds this foreign revision is to change. Its own overrides must rank as older than these. */
    public Diverged changesForDiverged(String service, long heldRevision, long heldTimeMillis) {
        Diverged.Builder changes = Diverged.newBuilder().setRevision(revision.number());
        released.stream()
                .filter(release -> release.time().toEpochMilli() > heldTimeMillis)
                .forEach(release -> changes.addReleasedOverrideIds(release.id().toString()));
        overrides.stream()
                .filter(order -> order.scope().reachesService(service))
                .filter(order -> reachesDiverged(order.revision(), order.updatedAt(), heldTimeMillis))
                .forEach(order -> changes.addOverrides(
                        toMessage(order).setCreatedRevision(heldRevision + order.createdRevision())));
        return changes.build();
    }

    StoredPolicies policies() {
        return policies;
    }

    private ServiceSnapshot build(String service) {
        StoredPolicies.Share share = policies.shareOf(service);
        Snapshot.Builder snapshot = Snapshot.newBuilder();
        overrides.stream()
                .filter(order -> order.scope().reachesService(service))
                .forEach(order -> snapshot.addOverrides(toMessage(order)));
        candidates.stream()
                .filter(candidate -> Scope.of(candidate.draft()).reachesService(service))
                .forEach(candidate -> snapshot.addCandidates(toMessage(candidate)));
        snapshot.setContentId(HashUtil.sha256(
                        share.digest() + HashUtil.sha256(snapshot.build().toByteArray())))
                .setPoliciesId(share.digest())
                .setRevision(revision.number())
                .setRevisionId(revision.id().toString())
                .setRevisionTimeMs(revision.createdAt().toEpochMilli());
        Snapshot brief = snapshot.clone().setSamePolicies(true).build();
        return new ServiceSnapshot(snapshot.addAllPolicies(share.policies()).build(), brief);
    }

    private static dev.fusebox.protocol.v1.OverrideOrder.Builder toMessage(OverrideOrder order) {
        var message = dev.fusebox.protocol.v1.OverrideOrder.newBuilder()
                .setId(order.id().toString())
                .setAction(Choices.word(order.action()))
                .setEndpoint(order.endpoint())
                .setService(Objects.requireNonNullElse(order.service(), ""))
                .setInstance(Objects.requireNonNullElse(order.instance(), ""))
                .setPercent(Objects.requireNonNullElse(order.percent(), 100.0))
                .setCreatedRevision(order.createdRevision());
        return order.expiresAt() == null
                ? message
                : message.setExpiresAtMs(order.expiresAt().toEpochMilli());
    }

    /** The labels are in order, so that every replica comes to the same digest. */
    private static dev.fusebox.protocol.v1.Candidate.Builder toMessage(Candidate candidate) {
        return dev.fusebox.protocol.v1.Candidate.newBuilder()
                .setPolicy(PolicyMessages.toMessage(new VersionedPolicy(candidate.draft(), candidate.version())))
                .setMode(Choices.word(candidate.mode()))
                .putAllLabels(new TreeMap<>(candidate.labels()))
                .setPercent(candidate.percent());
    }
}
