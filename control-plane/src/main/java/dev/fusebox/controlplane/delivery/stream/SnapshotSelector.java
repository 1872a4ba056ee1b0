package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.reporting.fleet.AgentIdentity;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one agent is to run, and so keeps it from going backwards. It gets a snapshot only from a catalog that has
 * issued the revision which it holds. Any other revision is either newer than the catalog or foreign, and only a look at
 * the database, begun after the agent named it, tells which.
 */
final class SnapshotSelector {
    private static final Duration PATIENCE_FOR_DATABASE = Duration.ofSeconds(3);
    private static final Duration PATIENCE_FOR_LARGE = Duration.ofSeconds(60);

    private final StreamServices services;
    private final String service;
    private final List<String> capabilities;
    private final long opened = System.nanoTime();

    /** What it said it holds, and then what it was last sent. Null for an agent with nothing yet. */
    private @Nullable Snapshot held;

    private boolean answered;

    /** The revision whose snapshot it has been sent, or needs none of. */
    private @Nullable Revision settledAt;

    private @Nullable Catalog divergedFrom;

    /** The revision of the snapshot that it has been asked for. */
    private @Nullable String wantedRevisionId;

    private boolean timing;
    private long reserved;
    private long reservedAt;

    SnapshotSelector(StreamServices services, Hello hello) {
        this.services = services;
        this.service = hello.getService();
        this.capabilities = AgentIdentity.capabilitiesOf(hello);
        if (hello.hasHolding()) {
            Applied holding = hello.getHolding();
            held = Snapshot.newBuilder()
                    .setRevision(holding.getRevision())
                    .setRevisionId(holding.getRevisionId())
                    .setRevisionTimeMs(holding.getRevisionTimeMs())
                    .setContentId(holding.getContentId())
                    .setPoliciesId(holding.getPoliciesId())
                    .build();
        }
    }

    /** Whether it holds anything but its service's latest snapshot. */
    boolean isBehind() {
        Catalog catalog = services.catalogs.lastLoaded().orElse(null);
        return held == null
                || catalog == null
                || !held.getContentId()
                        .equals(catalog.snapshotOf(service, capabilities)
                                .whole()
                                .getContentId());
    }

    /** Whether nothing can be owed before the next catalog. */
    boolean isSettled() {
        Catalog catalog = services.catalogs.lastLoaded().orElse(null);
        return catalog != null && catalog.revision().equals(settledAt);
    }

    /** Null if nothing is owed. */
    ServerMessage.@Nullable Builder next() {
        if (isSettled()) {
            return null;
        }
        settledAt = null;
        boolean caughtUp = services.catalogs.hasCaughtUpWith(opened);
        Catalog catalog = services.catalogs.lastLoaded().orElse(null);
        if (catalog == null || reserved > 0) {
            return null;
        }
        if (held == null || catalog.lineage().issued(held.getRevision(), held.getRevisionId())) {
            return snapshot(catalog);
        }
        if (!caughtUp) {
            return null;
        }
        if (catalog.lineage().divergesFrom(held.getRevision(), held.getRevisionId(), held.getRevisionTimeMs())) {
            return diverged(catalog, held);
        }
        if (divergedFrom == null
                && held.getRevision() > 0
                && services.uploads.wants(catalog, service, capabilities, held.getRevisionId())) {
            return askWhatItWillLose(catalog, held);
        }
        return snapshot(catalog);
    }

    /** Why the agent would be better off on another stream, if it would. */
    Optional<String> stuck() {
        long now = System.nanoTime();
        if (reserved > 0 && now - reservedAt > PATIENCE_FOR_LARGE.toNanos()) {
            return Optional.of("The agent did not acknowledge its snapshot within a minute");
        }
        if (!answered && now - opened > PATIENCE_FOR_DATABASE.toNanos() && !services.catalogs.hasCaughtUpWith(opened)) {
            return Optional.of(
                    "This replica has lost its database, and does not know the revision that the agent holds");
        }
        return Optional.empty();
    }

    void acknowledged(Applied applied) {
        if (held != null && applied.getRevisionId().equals(held.getRevisionId())) {
            if (timing) {
                services.deliveryTime.record(
                        Math.max(0, services.clock.millis() - held.getRevisionTimeMs()), TimeUnit.MILLISECONDS);
            }
            timing = false;
            release();
        }
    }

    void uploaded(Snapshot snapshot, boolean limitedToken) {
        if (snapshot.getRevisionId().equals(wantedRevisionId)) {
            services.catalogs
                    .lastLoaded()
                    .ifPresent(catalog ->
                            services.uploads.receive(catalog, service, capabilities, limitedToken, snapshot));
        }
        wantedRevisionId = null;
    }

    void release() {
        services.giveBack(reserved);
        reserved = 0;
    }

    private ServerMessage.@Nullable Builder snapshot(Catalog catalog) {
        Catalog.ServiceSnapshot built = catalog.snapshotOf(service, capabilities);
        boolean sameContent =
                held != null && held.getContentId().equals(built.whole().getContentId());
        if (sameContent && answered && divergedFrom == null) {
            settledAt = catalog.revision();
            return null;
        }
        boolean samePolicies =
                held != null && held.getPoliciesId().equals(built.whole().getPoliciesId());
        Snapshot snapshot = sameContent || samePolicies ? built.brief() : built.whole();
        OptionalLong room = services.reserve(snapshot.getSerializedSize());
        if (room.isEmpty()) {
            return null;
        }
        reserved = room.getAsLong();
        reservedAt = System.nanoTime();
        timing = answered;
        answered = true;
        divergedFrom = null;
        held = built.brief();
        settledAt = catalog.revision();
        return ServerMessage.newBuilder().setSnapshot(snapshot);
    }

    /** It has returned after the declaration. An agent copies its snapshot as it reads this, so the new one follows at once. */
    private ServerMessage.Builder askWhatItWillLose(Catalog catalog, Snapshot foreign) {
        divergedFrom = catalog;
        wantedRevisionId = foreign.getRevisionId();
        held = foreign.toBuilder().clearContentId().build();
        return ServerMessage.newBuilder()
                .setDiverged(Diverged.newBuilder()
                        .setRevision(catalog.revision().number())
                        .setSendSnapshot(true));
    }

    @SuppressWarnings("ReferenceEquality") // There is one catalog for each revision.
    private ServerMessage.@Nullable Builder diverged(Catalog catalog, Snapshot foreign) {
        boolean wanted = services.uploads.sawDiverged(catalog, service, capabilities, foreign.getRevisionId());
        if (catalog == divergedFrom && !wanted) {
            return null;
        }
        answered = true;
        divergedFrom = catalog;
        if (wanted) {
            wantedRevisionId = foreign.getRevisionId();
        }
        held = foreign.toBuilder().clearContentId().build();
        Diverged changes = catalog.changesForDiverged(service, foreign.getRevision(), foreign.getRevisionTimeMs());
        return ServerMessage.newBuilder().setDiverged(changes.toBuilder().setSendSnapshot(wanted));
    }
}
