package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, changes and ends overrides. Each step is a revision and an audit row. */
@ApplicationScoped
@Transactional
public class Overrides {
    private static final int MAX_ACTIVE = 1000;

    private final OverrideRows rows;
    private final HeldOverrides held;
    private final OverrideRisks risks;
    private final Revisions revisions;
    private final Lineages lineages;
    private final Timeline timeline;
    private final Event<OverrideEvent> news;
    private final Clock clock;

    Overrides(
            OverrideRows rows,
            HeldOverrides held,
            OverrideRisks risks,
            Revisions revisions,
            Lineages lineages,
            Timeline timeline,
            Event<OverrideEvent> news,
            Clock clock) {
        this.rows = rows;
        this.held = held;
        this.risks = risks;
        this.revisions = revisions;
        this.lineages = lineages;
        this.timeline = timeline;
        this.news = news;
        this.clock = clock;
    }

    /** Newest first, and then those that only diverged agents hold. */
    public List<OverrideOrder> active() {
        return Stream.concat(
                        rows.active(clock.instant()).list().stream().map(OverrideRow::toOrder), held.active().stream())
                .toList();
    }

    /** All that the current revision holds, so also one whose time is up but whose end has no revision yet. */
    public List<OverrideOrder> stored() {
        return rows.stored().stream().map(OverrideRow::toOrder).toList();
    }

    /** Oldest first. Unlike {@link #stored}, it has those with an action from a newer release, which an agent runs or refuses by name. */
    public List<StoredOverride> forAgents() {
        return rows.list("order by createdRevision").stream()
                .map(OverrideRow::toStored)
                .toList();
    }

    /** Stores one as agents hold it, under the id that they know. It is questioned unless they are running it. */
    public void adopt(Held order, boolean running, Caller caller) {
        revisions.lock();
        List<OverrideOrder> active = running ? List.of() : active();
        Optional<OverrideRow> stored = rows.findByIdOptional(order.id());
        OverrideOrder before = stored.map(OverrideRow::toOrder).orElse(null);
        OverrideRow row = stored.orElseGet(() -> newRow(order, "Brought back from diverged agents", caller, null));
        row.percent = order.percent();
        row.delayMillis = order.delayMillis();
        row.expiresAt = order.expiresAt();
        if (!running) {
            risks.question(before, row.toOrder(), active);
        }
        if (before == null) {
            add(row, caller);
        } else {
            changed(row, row.reason, caller);
        }
    }

    /** Keeps it above the older ones that have just been adopted. */
    public void rankAsNewest(UUID id) {
        rows.findByIdOptional(id)
                .ifPresent(row -> row.createdRevision = revisions
                        .issue(List.of(row.toOrder().scope()), List.of(), id)
                        .number());
    }

    public OverrideOrder release(String id, @Nullable String reason, Caller caller) {
        OverrideOrder order = lockAndFind(id, caller);
        return release(order, revisions.issue(List.of(order.scope()), List.of(), order.id()), reason, caller);
    }

    /** Ends every drill that the caller may. That is one revision, so that its rollout covers them all. */
    public List<OverrideOrder> releaseDrills(@Nullable String reason, Caller caller) {
        revisions.lock();
        List<OverrideOrder> drills = active().stream()
                .filter(order -> order.action().isDrill() && caller.mayOverride(order.scope()))
                .toList();
        if (drills.isEmpty()) {
            return drills;
        }
        List<Scope> scopes = drills.stream().map(OverrideOrder::scope).toList();
        Revision revision = revisions.issueForOverrides(scopes);
        return drills.stream()
                .map(order -> release(order, revision, reason, caller))
                .toList();
    }

    private OverrideOrder release(OverrideOrder order, Revision revision, @Nullable String reason, Caller caller) {
        rows.deleteById(order.id());
        held.released(order.id(), revision);
        return audit(EventType.OVERRIDE_RELEASED, order.revisedBy(revision), reason, caller, revision.createdAt());
    }

    OverrideOrder start(Values request, Caller caller) {
        Scope scope = OverrideFields.scope(request);
        caller.checkMayOverride(scope);
        revisions.lock();
        Held order = new Held(
                UUID.randomUUID(),
                request.get(OverrideFields.ACTION),
                scope.endpoint(),
                scope.service(),
                scope.instance(),
                request.find(OverrideFields.PERCENT).orElse(null),
                request.find(OverrideFields.DELAY).map(Duration::toMillis).orElse(null),
                null);
        List<OverrideOrder> others = active();
        OverrideRow row = newRow(order, request.get(OverrideFields.REASON), caller, request.get(OverrideFields.TTL));
        OverrideStanding standing = risks.question(null, row.toOrder(), others);
        return add(row, caller).withStanding(standing);
    }

    OverrideOrder change(String id, Values request, Caller caller) {
        OverrideOrder before = lockAndFind(id, caller);
        OverrideRow row = rows.findByIdOptional(before.id())
                .orElseThrow(
                        () -> new ProblemException(
                                Status.CONFLICT,
                                "Only diverged agents hold that override, so it cannot be changed; start a new one, and release it."));
        OverrideFields.checkFor(before.action(), request);
        List<OverrideOrder> active = active();
        request.find(OverrideFields.PERCENT).ifPresent(percent -> row.percent = percent);
        request.find(OverrideFields.DELAY).ifPresent(delay -> row.delayMillis = delay.toMillis());
        request.find(OverrideFields.OPTIONAL_REASON).ifPresent(reason -> row.reason = reason);
        request.find(OverrideFields.NEW_TTL).ifPresent(ttl -> row.expiresAt = expiry(clock.instant(), ttl));
        // One that never ends still does not.
        request.find(OverrideFields.EXTEND_BY)
                .ifPresent(
                        more -> row.expiresAt = before.expiresAt() == null ? null : expiry(before.expiresAt(), more));
        OverrideStanding standing = risks.question(before, row.toOrder(), active);
        String why = request.find(OverrideFields.NOTE)
                .filter(note -> !note.isBlank())
                .orElse(row.reason);
        return (row.toOrder().equals(before) ? before : changed(row, why, caller)).withStanding(standing);
    }

    /** Agents end an override by themselves. This only brings the store and the timeline up to date. */
    void sweepExpired() {
        if (rows.expired(clock.instant()).count() == 0) {
            return;
        }
        revisions.lock();
        for (OverrideRow row : rows.expired(clock.instant()).list()) {
            // Diverged agents may hold it with a later end, which stands unless this one was set since they were found.
            boolean endsForAll = lineages.divergedSince()
                    .filter(since -> row.revision > since)
                    .isPresent();
            Revision revision = revise(row);
            rows.delete(row);
            if (endsForAll) {
                held.released(row.id, revision);
            }
            audit(
                    EventType.OVERRIDE_EXPIRED,
                    row.toOrder(),
                    row.reason,
                    null,
                    Optional.ofNullable(row.expiresAt).orElse(revision.createdAt()));
        }
    }

    /** It has its revision, which its rank depends on. A refusal from here on rolls that back. */
    private OverrideRow newRow(Held order, String reason, Caller caller, @Nullable Duration ttl) {
        if (rows.active(clock.instant()).count() >= MAX_ACTIVE) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "There are already 1,000 active overrides, which is the limit; release some, or use a prefix.");
        }
        Revision revision = revisions.issue(List.of(order.scope()), List.of(), order.id());
        OverrideRow row = new OverrideRow(order, reason, caller.name(), revision);
        if (ttl != null) {
            row.expiresAt = expiry(revision.createdAt(), ttl);
        }
        return row;
    }

    private OverrideOrder add(OverrideRow row, Caller caller) {
        rows.persist(row);
        return audit(EventType.OVERRIDE_STARTED, row.toOrder(), row.reason, caller, row.createdAt);
    }

    private OverrideOrder changed(OverrideRow row, String why, Caller caller) {
        Revision revision = revise(row);
        return audit(EventType.OVERRIDE_CHANGED, row.toOrder(), why, caller, revision.createdAt());
    }

    private OverrideOrder lockAndFind(String id, Caller caller) {
        revisions.lock();
        OverrideOrder found = active().stream()
                .filter(order -> order.id().toString().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> notFound(id));
        caller.checkMayOverride(found.scope());
        return found;
    }

    private ProblemException notFound(String id) {
        return forAgents().stream()
                .filter(stored -> stored.id().toString().equalsIgnoreCase(id)
                        && !Choices.words(OverrideAction.class).contains(stored.action()))
                .map(
                        newer -> new ProblemException(
                                Status.CONFLICT,
                                "That override is from a newer release, so a replica of that release must change or release it."))
                .findAny()
                .orElseGet(() -> new ProblemException(
                        Status.NOT_FOUND,
                        "There is no active override " + Texts.quote(id) + "; it may have expired or been released."));
    }

    private Revision revise(OverrideRow row) {
        Revision revision = revisions.issue(List.of(row.toOrder().scope()), List.of(), row.id);
        row.revision = revision.number();
        row.updatedAt = revision.createdAt();
        return revision;
    }

    private OverrideOrder audit(
            EventType type, OverrideOrder order, @Nullable String reason, @Nullable Caller caller, Instant time) {
        Details details = new Details.OfOverride(
                caller == null ? null : caller.name(),
                order.revision(),
                order.id(),
                order.action(),
                order.percent(),
                order.delayMillis(),
                reason,
                order.expiresAt());
        timeline.record(new NewEvent(type, time, order.scope(), details));
        news.fire(new OverrideEvent(type, order, caller == null ? null : caller.name(), time));
        return order;
    }

    private static @Nullable Instant expiry(Instant now, Duration ttl) {
        return ttl.equals(Durations.UNLIMITED) ? null : now.plus(ttl).truncatedTo(ChronoUnit.MILLIS);
    }
}
