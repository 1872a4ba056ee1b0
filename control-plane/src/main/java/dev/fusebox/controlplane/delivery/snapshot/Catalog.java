package dev.fusebox.controlplane.delivery.snapshot;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.fusebox.controlplane.editing.override.HeldOverrides;
import dev.fusebox.controlplane.editing.override.StoredOverride;
import dev.fusebox.controlplane.editing.revision.Lineage;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.tuning.candidate.Candidates;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.v1.Candidate;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.runtime.util.HashUtil;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The whole store at one revision. Immutable; each service's snapshot is built once, when it is first asked for. */
public final class Catalog {
    /**
     * One service's snapshot.
     *
     * @param brief the same without the policies, for an agent that has them
     * @param leftOut the parts that the agent lacks, with the names of the policies that have each
     */
    public record ServiceSnapshot(Snapshot whole, Snapshot brief, SortedMap<String, NavigableSet<String>> leftOut) {}

    private final Revision revision;
    private final Lineage lineage;
    private final StoredPolicies policies;
    private final List<StoredOverride> overrides;
    private final List<Candidates.Stored> candidates;
    private final Set<String> needs;

    /** Those that an override or a candidate names. */
    private final Set<String> singledOut;

    private final List<HeldOverrides.Release> released;
    private final Map<Recipient, ServiceSnapshot> snapshots = new ConcurrentHashMap<>();

    /** The released overrides are for diverged agents. */
    Catalog(
            Revision revision,
            Lineage lineage,
            StoredPolicies policies,
            List<StoredOverride> overrides,
            List<Candidates.Stored> candidates,
            List<HeldOverrides.Release> released) {
        this.revision = revision;
        this.lineage = lineage;
        this.policies = policies;
        this.overrides = overrides;
        this.released = released;
        this.candidates = candidates;
        needs = new HashSet<>(policies.needs());
        candidates.forEach(candidate -> needs.addAll(Capabilities.neededBy(candidate.definition())));
        singledOut = Stream.concat(
                        overrides.stream().map(order -> order.scope().service()),
                        candidates.stream().map(candidate ->
                                (String) candidate.definition().get(PolicyFields.SERVICE.name())))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    public Revision revision() {
        return revision;
    }

    public Lineage lineage() {
        return lineage;
    }

    /** By name. */
    public PolicyIndex savedPolicies() {
        return policies.index();
    }

    public Optional<dev.fusebox.Policy> savedPolicy(String name) {
        return policies.named(name).map(VersionedPolicy::policy);
    }

    /** For an agent that has declared these capabilities. */
    public ServiceSnapshot snapshotOf(String service, Collection<String> capabilities) {
        Set<String> lacking = new HashSet<>(needs);
        capabilities.forEach(lacking::remove);
        Recipient recipient = new Recipient(service, lacking);
        return snapshots.computeIfAbsent(
                policies.names(service) || singledOut.contains(service) ? recipient : recipient.ofAnyService(),
                this::build);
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

    private ServiceSnapshot build(Recipient recipient) {
        String service = recipient.service();
        StoredPolicies.Selection selection = policies.selectionFor(recipient);
        Snapshot.Builder snapshot = Snapshot.newBuilder();
        overrides.stream()
                .filter(order -> order.scope().reachesService(service))
                .forEach(order -> snapshot.addOverrides(toMessage(order)));
        candidates.stream()
                .filter(candidate ->
                        service.equals(candidate.definition().getOrDefault(PolicyFields.SERVICE.name(), service)))
                .forEach(candidate -> snapshot.addCandidates(toMessage(candidate, recipient)));
        LeftOutParts leftOut = new LeftOutParts();
        leftOut.addAll(selection.leftOut());
        snapshot.getCandidatesList().forEach(candidate -> leftOut.note(candidate.getPolicy()));
        snapshot.setContentId(HashUtil.sha256(
                        selection.digest() + HashUtil.sha256(snapshot.build().toByteArray())))
                .setPoliciesId(selection.digest())
                .setRevision(revision.number())
                .setRevisionId(revision.id().toString())
                .setRevisionTimeMs(revision.createdAt().toEpochMilli());
        Snapshot brief = snapshot.clone().setSamePolicies(true).build();
        return new ServiceSnapshot(
                snapshot.setUnknownFields(asPolicies(selection.messages())).build(), brief, leftOut.policiesByPart);
    }

    /** An unknown field goes on the wire as it is, so the policies need not be parsed to be sent. */
    private static UnknownFieldSet asPolicies(List<ByteString> messages) {
        UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
        messages.forEach(field::addLengthDelimited);
        return UnknownFieldSet.newBuilder()
                .addField(Snapshot.POLICIES_FIELD_NUMBER, field.build())
                .build();
    }

    private static OverrideOrder.Builder toMessage(StoredOverride order) {
        var message = OverrideOrder.newBuilder()
                .setId(order.id().toString())
                .setAction(order.action())
                .setEndpoint(order.scope().endpoint())
                .setService(Objects.requireNonNullElse(order.scope().service(), ""))
                .setInstance(Objects.requireNonNullElse(order.scope().instance(), ""))
                .setPercent(Objects.requireNonNullElse(order.percent(), 100.0))
                .setDelayMs(Objects.requireNonNullElse(order.delayMillis(), 0L))
                .setCreatedRevision(order.createdRevision());
        return order.expiresAt() == null
                ? message
                : message.setExpiresAtMs(order.expiresAt().toEpochMilli());
    }

    /** The labels are in order, so that every replica comes to the same digest. */
    private static Candidate.Builder toMessage(Candidates.Stored candidate, Recipient recipient) {
        return Candidate.newBuilder()
                .setPolicy(PolicyForAgent.of(candidate.definition(), candidate.version(), recipient.lacking()))
                .setMode(candidate.mode())
                .putAllLabels(new TreeMap<>(candidate.labels()))
                .setPercent(candidate.percent());
    }
}
