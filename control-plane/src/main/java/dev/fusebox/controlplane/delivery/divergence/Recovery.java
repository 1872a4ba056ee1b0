package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.RestoredTokens;
import dev.fusebox.controlplane.editing.override.HeldOverrides;
import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.editing.policy.ChangeApproved;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.tuning.candidate.Candidates;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A divergence from its beginning to its end: see what differs, take it from the agents, and declare the truth. */
@ApplicationScoped
@Transactional
class Recovery {
    private static final String ACCEPTED = "accepted";
    private static final String REVIEW = "reviewId";

    private final Revisions revisions;
    private final Lineages lineages;
    private final HeldSnapshots snapshots;
    private final ReviewCheck reviews;
    private final ProgressReader progress;
    private final HeldOverrides held;
    private final Policies policies;
    private final Overrides overrides;
    private final Candidates candidates;
    private final RestoredTokens tokens;
    private final Timeline timeline;
    private final Clock clock;

    Recovery(
            Revisions revisions,
            Lineages lineages,
            HeldSnapshots snapshots,
            ReviewCheck reviews,
            ProgressReader progress,
            HeldOverrides held,
            Policies policies,
            Overrides overrides,
            Candidates candidates,
            RestoredTokens tokens,
            Timeline timeline,
            Clock clock) {
        this.revisions = revisions;
        this.lineages = lineages;
        this.snapshots = snapshots;
        this.reviews = reviews;
        this.progress = progress;
        this.held = held;
        this.policies = policies;
        this.overrides = overrides;
        this.candidates = candidates;
        this.tokens = tokens;
        this.timeline = timeline;
        this.clock = clock;
    }

    void begin(long since) {
        lineages.beginDivergence(since).ifPresent(revision -> {
            snapshots.forgetAll();
            audit(EventType.DIVERGENCE_FOUND, revision, null);
        });
    }

    void store(String service, boolean limited, long revision, byte[] snapshot) {
        HeldSnapshot holdings = HeldSnapshots.read(service, limited, snapshot);
        revisions.lockManyPolicies();
        if (lineages.divergedSince().isPresent()) {
            snapshots.store(holdings, revision, snapshot);
            if (!limited) {
                tokens.suspendOlderThan(Instant.ofEpochMilli(holdings.timeMillis()));
            }
            held.note(holdings.overrides().values(), holdings.createdRevisions());
        } else if (!snapshots.isKnown(service, revision)) {
            Reconstruction lost = database();
            lost.overwriteWith(holdings, true, clock.instant());
            if (lost.differs()) {
                snapshots.store(holdings, revision, snapshot);
                timeline.record(NewEvent.housekeeping(
                        EventType.CHANGES_LOST,
                        clock.instant(),
                        service,
                        new Details.OfLoss(ReviewCheck.summary(lost))));
            }
        }
    }

    /** The accepted services speak for the whole fleet, though their tokens are limited. */
    Reconstruction reconstruct(Set<String> accepted) {
        Reconstruction lost = database();
        snapshots.forEachOldestFirst(holdings -> lost.overwriteWith(
                holdings, !holdings.limited() || accepted.contains(holdings.service()), clock.instant()));
        return lost;
    }

    private Reconstruction database() {
        long since = snapshots.lastFoundAt();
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
        return new Reconstruction(policies.current(), stored, newer);
    }

    /** Makes the database equal to what the agents hold. After a declaration nobody runs that, so it is questioned like any change. */
    void adopt(Set<String> accepted, @Nullable String reviewId, Caller caller) {
        revisions.lockManyPolicies();
        long before = revisions.latest().number();
        Reconstruction lost = reconstruct(accepted);
        reviews.checkAdoption(lost, reviewId);
        Map<Boolean, List<String>> kept =
                lost.changedPolicies().stream().collect(Collectors.partitioningBy(lost.policies::containsKey));
        boolean running = lineages.divergedSince().isPresent();
        policies.replace(
                kept.getOrDefault(false, List.of()),
                kept.getOrDefault(true, List.of()).stream()
                        .map(lost.policies::get)
                        .toList(),
                running,
                new PolicyOperation(
                        PolicyOperation.Kind.ADOPTION,
                        null,
                        Map.of(
                                ACCEPTED,
                                new TreeSet<>(accepted),
                                REVIEW,
                                lost.digest(),
                                PolicyOperation.OVERRIDES,
                                OverrideSummary.of(lost))),
                caller);
        holdOverrides(before);
        lost.changedOverrides().stream()
                .filter(id -> !lost.overrides.containsKey(id))
                .forEach(id -> overrides.release(id.toString(), "The diverged agents did not hold it", caller));
        adoptOverrides(lost, running, caller);
        snapshots.adopted(new HeldSnapshots.Adoption(before, revisions.latest().number()));
        if (!running && lost.notAccepted.isEmpty()) {
            snapshots.settleAll();
        }
    }

    void adoptApproved(@Observes ChangeApproved approved) {
        Map<String, Object> arguments = approved.operation().arguments();
        if (approved.operation().kind() == PolicyOperation.Kind.ADOPTION
                && arguments.get(ACCEPTED) instanceof List<?> accepted) {
            adopt(
                    accepted.stream().map(String::valueOf).collect(Collectors.toSet()),
                    String.valueOf(arguments.get(REVIEW)),
                    approved.author());
        }
    }

    Revision declareTruth(Set<String> accepted, @Nullable String reviewId, Caller caller) {
        revisions.lockManyPolicies();
        reviews.checkDeclaration(reconstruct(accepted), reviewId, progress.read());
        revisions.lock();
        long since = lineages.divergedSince().orElse(-1L);
        candidates.all().stream()
                .filter(candidate -> candidate.revision() <= since)
                .forEach(candidate ->
                        candidates.abortByItself(candidate, "It came from a backup, and may have been ended since"));
        Revision revision = lineages.declareTruth();
        snapshots.settleAll();
        held.forgetAll();
        audit(EventType.TRUTH_DECLARED, revision, caller.name());
        return revision;
    }

    /** An override that comes back gets a new revision. So do those that the agents take for newer, or it would outrank them. */
    private void adoptOverrides(Reconstruction lost, boolean running, Caller caller) {
        long since = snapshots.lastFoundAt();
        Set<UUID> changed = Set.copyOf(lost.changedOverrides());
        Map<UUID, Long> stored = overrides.stored().stream()
                .collect(Collectors.toMap(OverrideOrder::id, OverrideOrder::createdRevision));
        Comparator<Held> oldestFirst = Comparator.<Held, Long>comparing(
                        order -> lost.createdRevisions.getOrDefault(order.id(), Long.MAX_VALUE))
                .thenComparing(order -> stored.getOrDefault(order.id(), 0L));
        boolean anyAdded = false;
        for (Held order : lost.overrides.values().stream().sorted(oldestFirst).toList()) {
            if (changed.contains(order.id())) {
                overrides.adopt(order, running, caller);
            }
            Long createdRevision = stored.get(order.id());
            if (createdRevision == null) {
                anyAdded = true;
            } else if (anyAdded && createdRevision > since) {
                overrides.rankAsNewest(order.id());
            }
        }
    }

    /** Comparing may take seconds, which no override waits for. So one may have come meanwhile, and must not be undone. */
    private void holdOverrides(long comparedAt) {
        revisions.lock();
        if (snapshots.overrideChangedAfter(comparedAt)) {
            throw ReviewCheck.outdated();
        }
    }

    private void audit(EventType type, Revision revision, @Nullable String author) {
        timeline.record(
                NewEvent.housekeeping(type, revision.createdAt(), null, new Details.OfHousekeeping(author, null)));
    }
}
