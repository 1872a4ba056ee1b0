package dev.fusebox.controlplane.delivery.divergence;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.protocol.v1.Snapshot;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Takes what the streams learn of diverged agents to the database. No method blocks. */
@Startup
@Singleton
public class SnapshotUploads {
    private static final long NONE = Long.MAX_VALUE;
    private static final long MAX_WAITING_BYTES = Runtime.getRuntime().maxMemory() / 16;
    private static final Duration BETWEEN_ASKING = Duration.ofSeconds(5);
    /** One that is stored is asked for again now and then, in case the database has lost it too. */
    private static final Duration TRUST_IN_STORED = Duration.ofMinutes(10);

    /** Every agent of a service with the same revision and capabilities holds the same snapshot. */
    private record Key(
            String service,
            List<String> capabilities,
            String revisionId,
            @Nullable Long divergedSince) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Upload(Key key, boolean limited, long revision, byte[] snapshot) {}

    private final Cache<Key, Boolean> asked =
            Caffeine.newBuilder().expireAfterWrite(BETWEEN_ASKING).build();
    private final Cache<Key, Boolean> stored = Caffeine.newBuilder()
            .expireAfterWrite(TRUST_IN_STORED)
            .maximumSize(100_000)
            .build();
    private final Queue<Upload> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final AtomicLong firstSeenAt = new AtomicLong(NONE);
    private final Recovery recovery;
    private final Changes changes;
    private final ScheduledJob job;

    SnapshotUploads(Recovery recovery, Changes changes, JobScheduler jobs) {
        this.recovery = recovery;
        this.changes = changes;
        this.job = jobs.add("record diverged agents", Duration.ofSeconds(5), this::write);
    }

    /** Notes that an agent diverges from this catalog, and returns whether it should send its snapshot. */
    public boolean sawDiverged(Catalog catalog, String service, List<String> capabilities, String revisionId) {
        Long since = catalog.lineage().divergedSince();
        if (since == null) {
            firstSeenAt.accumulateAndGet(catalog.revision().number(), Math::min);
            job.nudge();
            return false;
        }
        return wants(catalog, service, capabilities, revisionId);
    }

    /** Whether an agent that holds this foreign revision should send its snapshot. One instance of each kind is enough. */
    public boolean wants(Catalog catalog, String service, List<String> capabilities, String revisionId) {
        Key key = new Key(service, capabilities, revisionId, catalog.lineage().divergedSince());
        return stored.getIfPresent(key) == null && asked.asMap().putIfAbsent(key, true) == null;
    }

    /** One that there is no room for is asked for again. */
    public void receive(
            Catalog catalog, String service, List<String> capabilities, boolean limited, Snapshot snapshot) {
        if (waitingBytes.get() < MAX_WAITING_BYTES) {
            Key key = new Key(
                    service,
                    capabilities,
                    snapshot.getRevisionId(),
                    catalog.lineage().divergedSince());
            waitingBytes.addAndGet(snapshot.getSerializedSize());
            waiting.add(new Upload(key, limited, snapshot.getRevision(), snapshot.toByteArray()));
            job.nudge();
        }
    }

    /** What was stored may be gone with a history that has changed. */
    void published(@Observes Catalogs.Published published) {
        if (!published.continuous()) {
            stored.invalidateAll();
        }
    }

    private void write() {
        long since = firstSeenAt.getAndSet(NONE);
        if (since != NONE) {
            recovery.begin(since);
            changes.announce(Topic.DIVERGENCE, Topic.NOTIFICATIONS);
        }
        for (Upload upload = waiting.poll(); upload != null; upload = waiting.poll()) {
            waitingBytes.addAndGet(-upload.snapshot().length);
            recovery.store(upload.key().service(), upload.limited(), upload.revision(), upload.snapshot());
            stored.put(upload.key(), true);
            changes.announce(Topic.DIVERGENCE, Topic.OVERRIDES, Topic.CIRCUITS, Topic.EVENTS);
        }
    }
}
