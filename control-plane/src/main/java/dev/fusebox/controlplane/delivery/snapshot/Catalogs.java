package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.controlplane.editing.override.Reset;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.store.DatabaseWatch;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the newest catalog in memory. A commit here loads it at once, and the watch finds those of other replicas. */
@Singleton
public class Catalogs {
    /**
     * The CDI event for a new catalog, with the resets that were ordered since the last.
     *
     * @param continuous false for the first, and when the database has turned out to have another history
     */
    public record Published(Catalog catalog, List<Reset> resets, boolean continuous) {
        private Published followedBy(Published next) {
            return new Published(
                    next.catalog,
                    Stream.concat(resets.stream(), next.resets.stream()).toList(),
                    continuous && next.continuous);
        }
    }

    private final Revisions revisions;
    private final CatalogReader reader;
    private final Event<Published> published;
    private final ScheduledJob job;
    private volatile @Nullable Catalog loaded;
    private volatile long confirmed = System.nanoTime();

    Catalogs(
            Revisions revisions,
            CatalogReader reader,
            Event<Published> published,
            DatabaseWatch database,
            JobScheduler jobs) {
        this.revisions = revisions;
        this.reader = reader;
        this.published = published;
        this.job = jobs.add("load changes to deliver", Duration.ofMinutes(1), this::reload);
        database.watch(this::compare);
    }

    /** Never touches the database, so it works in an outage. Empty only while the server starts. */
    public Optional<Catalog> lastLoaded() {
        return Optional.ofNullable(loaded);
    }

    /** Whether what {@link #lastLoaded} gives from now on has all that was committed at that {@link System#nanoTime}. */
    public boolean hasCaughtUpWith(long nanoTime) {
        return confirmed - nanoTime > 0;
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
        job.nudge();
    }

    private void compare(DatabaseWatch.Poll poll) {
        Catalog known = loaded;
        if (known != null && known.revision().id().toString().equals(poll.revisionId())) {
            confirmed = poll.asked();
        } else {
            job.nudge();
        }
    }

    private synchronized Catalog reload() {
        long asked = System.nanoTime();
        Optional<Published> news = reader.after(loaded).map(this::withWhatCameMeanwhile);
        news.ifPresent(next -> loaded = next.catalog());
        confirmed = asked;
        news.ifPresent(published::fire);
        return Objects.requireNonNull(loaded);
    }

    /** Many policies take a while to load, and again at each agent. An override that was saved meanwhile goes with them, not behind. */
    private Published withWhatCameMeanwhile(Published news) {
        Catalog before = loaded;
        if (before == null || before.policies().equals(news.catalog().policies())) {
            return news;
        }
        return reader.after(news.catalog()).map(news::followedBy).orElse(news);
    }
}
