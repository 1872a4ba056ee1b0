package dev.fusebox.controlplane.snapshot;

import dev.fusebox.controlplane.override.Overrides;
import dev.fusebox.controlplane.override.Reset;
import dev.fusebox.controlplane.override.Resets;
import dev.fusebox.controlplane.policy.Policies;
import dev.fusebox.controlplane.revision.Revision;
import dev.fusebox.controlplane.revision.Revisions;
import dev.fusebox.controlplane.store.Chore;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.store.Sql;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the newest catalog in memory. A commit here loads it at once, and polling finds those made by another server. */
@Singleton
public class Catalogs {
    /** The CDI event for a new catalog, with the resets that were ordered since the last. */
    public record Published(Catalog catalog, List<Reset> resets) {}

    private final Revisions revisions;
    private final Policies policies;
    private final Overrides overrides;
    private final Resets resets;
    private final Sql sql;
    private final Event<Published> published;
    private final Chore chore;
    private volatile @Nullable Catalog loaded;

    Catalogs(
            Revisions revisions,
            Policies policies,
            Overrides overrides,
            Resets resets,
            Sql sql,
            Event<Published> published,
            Chores chores) {
        this.revisions = revisions;
        this.policies = policies;
        this.overrides = overrides;
        this.resets = resets;
        this.sql = sql;
        this.published = published;
        this.chore = chores.add("look for changes to deliver", Duration.ofMillis(500), this::latest);
    }

    /** Never touches the database, so it works in an outage. Empty only while the server starts. */
    public Optional<Catalog> lastLoaded() {
        return Optional.ofNullable(loaded);
    }

    /** Asks the database, so it includes every change that was acknowledged before the call. */
    public Catalog latest() {
        Catalog known = loaded;
        return known != null && known.revision().equals(revisions.latest()) ? known : reload();
    }

    @Startup
    void start() {
        reload();
    }

    void committed(@Observes(during = TransactionPhase.AFTER_SUCCESS) Revision revision) {
        chore.nudge();
    }

    private synchronized Catalog reload() {
        Catalog before = loaded;
        Published next = QuarkusTransaction.requiringNew().call(() -> read(before));
        if (before != null && before.revision().equals(next.catalog().revision())) {
            return before;
        }
        loaded = next.catalog();
        published.fire(next);
        return next.catalog();
    }

    private Published read(@Nullable Catalog before) {
        sql.update("set transaction isolation level repeatable read");
        Revision revision = revisions.latest();
        if (before == null || !revisions.hasIssued(before.revision())) {
            return new Published(Catalog.of(revision, policies.current(), overrides.stored()), List.of());
        }
        long since = before.revision().number();
        return new Published(
                before.advancedTo(revision, policies.savedAfter(since), overrides.stored()),
                resets.orderedAfter(since));
    }
}
