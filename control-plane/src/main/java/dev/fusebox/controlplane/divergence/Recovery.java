package dev.fusebox.controlplane.divergence;

import dev.fusebox.controlplane.access.Caller;
import dev.fusebox.controlplane.candidate.Candidates;
import dev.fusebox.controlplane.history.Details;
import dev.fusebox.controlplane.history.EventType;
import dev.fusebox.controlplane.history.NewEvent;
import dev.fusebox.controlplane.history.Timeline;
import dev.fusebox.controlplane.override.HeldOverrides;
import dev.fusebox.controlplane.override.OverrideOrder;
import dev.fusebox.controlplane.override.Overrides;
import dev.fusebox.controlplane.policy.Policies;
import dev.fusebox.controlplane.revision.Lineages;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.controlplane.revision.Revisions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A divergence from its beginning to its end: see what differs, take it from the agents, and declare the truth. */
@ApplicationScoped
@Transactional
class Recovery {
    private final Revisions revisions;
    private final Lineages lineages;
    private final HeldSnapshots snapshots;
    private final HeldOverrides held;
    private final Policies policies;
    private final Overrides overrides;
    private final Candidates candidates;
    private final Timeline timeline;
    private final Clock clock;

    Recovery(
            Revisions revisions,
            Lineages lineages,
            HeldSnapshots snapshots,
            HeldOverrides held,
            Policies policies,
            Overrides overrides,
            Candidates candidates,
            Timeline timeline,
            Clock clock) {
        this.revisions = revisions;
        this.lineages = lineages;
        this.snapshots = snapshots;
        this.held = held;
        this.policies = policies;
        this.overrides = overrides;
        this.candidates = candidates;
        this.timeline = timeline;
        this.clock = clock;
    }

    void begin(long since) {
        lineages.beginDivergence(since).ifPresent(revision -> audit(EventType.DIVERGENCE_FOUND, revision, null));
    }

    void store(String service, long revision, byte[] snapshot) {
        Holdings holdings = HeldSnapshots.read(service, snapshot);
        revisions.lock();
        if (lineages.divergedSince().isPresent()) {
            snapshots.store(service, revision, snapshot);
            held.note(holdings.overrides().values());
        }
    }

    Reconstruction reconstruct() {
        long since = lineages.divergedSince().orElse(Long.MAX_VALUE);
        List<OverrideOrder> stored = overrides.stored();
        List<HeldSnapshots.Adoption> adoptions = snapshots.adoptions();
        LongPredicate byAnOperator =
                revision -> revision > since && adoptions.stream().noneMatch(run -> run.made(revision));
        Map<Object, Instant> newer = new HashMap<>();
        policies.savedAfter(since).stream()
                .filter(version -> byAnOperator.test(version.revision()))
                .forEach(version -> newer.put(version.name(), version.time()));
        stored.stream()
                .filter(order -> byAnOperator.test(order.revision()))
                .forEach(order -> newer.put(order.id(), order.updatedAt()));
        held.releasedAround(since).forEach(release -> newer.put(release.id(), Instant.MAX));
        Reconstruction lost = new Reconstruction(policies.current(), stored, newer);
        snapshots.forEachOldestFirst(holdings -> lost.overwriteWith(holdings, clock.instant()));
        return lost;
    }

    /** Makes the database equal to what the agents hold, which changes nothing for them. */
    void adopt(Caller caller) {
        revisions.lockForMany();
        long before = revisions.latest().number();
        Reconstruction lost = reconstruct();
        Map<Boolean, List<String>> kept =
                lost.changedPolicies().stream().collect(Collectors.partitioningBy(lost.policies::containsKey));
        policies.replace(
                kept.getOrDefault(false, List.of()),
                kept.getOrDefault(true, List.of()).stream()
                        .map(lost.policies::get)
                        .toList(),
                caller);
        lost.changedOverrides().stream()
                .filter(id -> !lost.overrides.containsKey(id))
                .forEach(id -> overrides.release(id.toString(), "The diverged agents did not hold it", caller));
        lost.changedOverrides().stream()
                .map(lost.overrides::get)
                .filter(Objects::nonNull)
                .forEach(order -> overrides.adopt(order, caller));
        snapshots.adopted(new HeldSnapshots.Adoption(before, revisions.latest().number()));
    }

    Revision declareTruth(Caller caller) {
        revisions.lockPolicies();
        revisions.lock();
        long since = lineages.divergedSince().orElse(-1L);
        candidates.all().stream()
                .filter(candidate -> candidate.revision() <= since)
                .forEach(candidate ->
                        candidates.abortByItself(candidate, "It came from a backup, and may have been ended since"));
        Revision revision = lineages.declareTruth();
        snapshots.forgetAll();
        held.forgetAll();
        audit(EventType.TRUTH_DECLARED, revision, caller.name());
        return revision;
    }

    private void audit(EventType type, Revision revision, @Nullable String author) {
        timeline.record(
                NewEvent.housekeeping(type, revision.createdAt(), null, new Details.OfHousekeeping(author, null)));
    }
}
