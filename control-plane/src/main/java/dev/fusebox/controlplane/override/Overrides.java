package dev.fusebox.controlplane.override;

import dev.fusebox.controlplane.api.ProblemException;
import dev.fusebox.controlplane.history.Details;
import dev.fusebox.controlplane.history.EventType;
import dev.fusebox.controlplane.history.NewEvent;
import dev.fusebox.controlplane.history.Timeline;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.controlplane.revision.Revisions;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts, changes and ends overrides. Each step is a revision and an audit row. */
@ApplicationScoped
@Transactional
public class Overrides {
    private static final int MAX_ACTIVE = 1000;

    private final OverrideRows rows;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Clock clock;

    Overrides(OverrideRows rows, Revisions revisions, Timeline timeline, Clock clock) {
        this.rows = rows;
        this.revisions = revisions;
        this.timeline = timeline;
        this.clock = clock;
    }

    /** Newest first. */
    public List<OverrideOrder> active() {
        return rows.active(clock.instant()).list().stream()
                .map(OverrideRow::toOrder)
                .toList();
    }

    /** All that the current revision holds, so also one whose time is up but whose end has no revision yet. */
    public List<OverrideOrder> stored() {
        return rows.list("order by createdRevision").stream()
                .map(OverrideRow::toOrder)
                .toList();
    }

    OverrideOrder start(Values request, String author) {
        revisions.lock();
        if (rows.active(clock.instant()).count() >= MAX_ACTIVE) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "There are already 1,000 active overrides, which is the limit; release some, or use a prefix.");
        }
        Scope scope = OverrideFields.scope(request);
        OverrideRow row = new OverrideRow();
        row.id = UUID.randomUUID();
        Revision revision = revisions.issue(List.of(scope), row.id.toString());
        row.action = Choices.word(request.get(OverrideFields.ACTION));
        row.endpoint = scope.endpoint();
        row.service = scope.service();
        row.instance = scope.instance();
        row.percent = request.find(OverrideFields.PERCENT).orElse(null);
        row.reason = request.get(OverrideFields.REASON);
        row.author = author;
        row.createdAt = revision.createdAt();
        row.expiresAt = expiry(revision.createdAt(), request.get(OverrideFields.TTL));
        row.createdRevision = revision.number();
        row.revision = revision.number();
        rows.persist(row);
        return audit(EventType.OVERRIDE_STARTED, row, row.reason, author, revision.createdAt());
    }

    OverrideOrder change(String id, Values request, String author) {
        OverrideRow row = lockAndFind(id);
        OverrideOrder before = row.toOrder();
        OverrideFields.checkPercent(before.action(), request);
        request.find(OverrideFields.PERCENT).ifPresent(percent -> row.percent = percent);
        request.find(OverrideFields.OPTIONAL_REASON).ifPresent(reason -> row.reason = reason);
        request.find(OverrideFields.NEW_TTL).ifPresent(ttl -> row.expiresAt = expiry(clock.instant(), ttl));
        if (row.toOrder().equals(before)) {
            return before;
        }
        return audit(
                EventType.OVERRIDE_CHANGED, row, row.reason, author, revise(row).createdAt());
    }

    OverrideOrder release(String id, Values request, String author) {
        OverrideRow row = lockAndFind(id);
        Revision revision = revise(row);
        rows.delete(row);
        return audit(
                EventType.OVERRIDE_RELEASED,
                row,
                request.find(OverrideFields.OPTIONAL_REASON).orElse(null),
                author,
                revision.createdAt());
    }

    /** Agents end an override by themselves. This only brings the store and the timeline up to date. */
    void sweepExpired() {
        if (rows.expired(clock.instant()).count() == 0) {
            return;
        }
        revisions.lock();
        for (OverrideRow row : rows.expired(clock.instant()).list()) {
            Revision revision = revise(row);
            rows.delete(row);
            audit(
                    EventType.OVERRIDE_EXPIRED,
                    row,
                    row.reason,
                    null,
                    Optional.ofNullable(row.expiresAt).orElse(revision.createdAt()));
        }
    }

    private OverrideRow lockAndFind(String id) {
        revisions.lock();
        return Optional.of(id)
                .filter(text -> text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"))
                .map(UUID::fromString)
                .flatMap(rows::findByIdOptional)
                .filter(row -> !row.toOrder().expiredBy(clock.instant()))
                .orElseThrow(() -> new ProblemException(
                        Status.NOT_FOUND,
                        "There is no active override " + Texts.quote(id) + "; it may have expired or been released."));
    }

    private Revision revise(OverrideRow row) {
        Revision revision = revisions.issue(List.of(row.toOrder().scope()), row.id.toString());
        row.revision = revision.number();
        return revision;
    }

    private OverrideOrder audit(
            EventType type, OverrideRow row, @Nullable String reason, @Nullable String author, Instant time) {
        OverrideOrder order = row.toOrder();
        Details details = new Details.OfOverride(
                author, order.revision(), order.id(), order.action(), order.percent(), reason, order.expiresAt());
        timeline.record(new NewEvent(type, time, order.scope(), details));
        return order;
    }

    private static @Nullable Instant expiry(Instant now, Duration ttl) {
        return ttl.equals(Durations.UNLIMITED) ? null : now.plus(ttl).truncatedTo(ChronoUnit.MILLIS);
    }
}
