package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** Stores resets. Each takes a revision, which is how every replica comes to see it. */
@ApplicationScoped
@Transactional
public class Resets {
    private static final Duration STALE = Duration.ofSeconds(30);

    /** Longer than any replica sends one, also if its clock is behind. The timeline keeps their history. */
    private static final Duration KEPT = Duration.ofMinutes(10);

    private final Sql sql;
    private final Clock clock;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Overrides overrides;
    private final Rankings rankings;

    Resets(Sql sql, Revisions revisions, Timeline timeline, Overrides overrides, Rankings rankings, Clock clock) {
        this.clock = clock;
        this.sql = sql;
        this.revisions = revisions;
        this.timeline = timeline;
        this.overrides = overrides;
        this.rankings = rankings;
    }

    /** Only recent ones. One that a replica finds after an outage was not meant for the breakers that are open now. */
    public List<Reset> orderedAfter(long revision) {
        return sql.query(Reset.class, """
                select revision, endpoint, service, reset.instance from reset join revision on number = reset.revision
                where reset.revision > ? and created_at > ? order by number
                """, revision, clock.instant().minus(STALE));
    }

    SentReset order(Values request, Caller caller) {
        Scope scope = OverrideFields.scope(request);
        caller.checkMayOverride(scope);
        revisions.lock();
        Revision revision = revisions.issue(List.of(scope), List.of(), null);
        sql.update(
                "delete from reset using revision where number = reset.revision and created_at < ?",
                revision.createdAt().minus(KEPT));
        sql.update(
                "insert into reset (revision, endpoint, service, instance) values (?, ?, ?, ?)",
                revision.number(),
                scope.endpoint(),
                scope.service(),
                scope.instance());
        Details details = new Details.OfReset(
                caller.name(),
                revision.number(),
                request.find(OverrideFields.OPTIONAL_REASON).orElse(null));
        timeline.record(new NewEvent(EventType.RESET, revision.createdAt(), scope, details));
        List<OverrideOrder> forcedOpenBy = rankings.of(overrides.active()).forcingOpen(scope);
        return new SentReset(revision.number(), scope.endpoint(), scope.service(), scope.instance(), forcedOpenBy);
    }
}
