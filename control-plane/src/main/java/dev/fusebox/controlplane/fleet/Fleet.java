package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.store.Chore;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.traffic.Reporter;
import dev.fusebox.controlplane.traffic.TrafficWriter;
import dev.fusebox.protocol.v1.AgentMessage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Records agents' news, in batches. A batch that fails stays with the presences that it came from, so an outage of the
 * database loses nothing and builds no queue.
 */
@Startup
@Singleton
public class Fleet {
    private static final int BATCH = 1000;
    private static final long ROOM_BYTES = Runtime.getRuntime().maxMemory() / 2;

    /** A full replica still takes its agents' transitions. Only an outage of the database piles up so many. */
    private static final long ROOM_WITH_TRANSITIONS_BYTES = ROOM_BYTES + ROOM_BYTES / 5;

    private final Set<Presence> connected = ConcurrentHashMap.newKeySet();
    /** By start id, longest waiting first. A newer stream says everything again, so it takes an older one's place. */
    private final Map<UUID, Presence> unwritten = new LinkedHashMap<>();

    private final FleetTables tables;
    private final Lease lease;
    private final Allowances allowances;
    private final CodeDefaults defaults;
    private final TrafficWriter traffic;
    private final Changes changes;
    private final Clock clock;
    private final Counter droppedTransitions;
    private final Chore writing;
    private volatile long heapBytes;
    private int replicas;

    Fleet(
            FleetTables tables,
            Lease lease,
            Allowances allowances,
            CodeDefaults defaults,
            TrafficWriter traffic,
            Changes changes,
            Clock clock,
            Chores chores,
            MeterRegistry meters) {
        this.tables = tables;
        this.lease = lease;
        this.allowances = allowances;
        this.defaults = defaults;
        this.traffic = traffic;
        this.changes = changes;
        this.clock = clock;
        this.droppedTransitions = meters.counter("fusebox.dropped", "kind", "transitions");
        this.writing = chores.add("record the fleet", Duration.ofSeconds(1), this::write);
        chores.add("renew this replica's lease", Duration.ofSeconds(1), this::renew);
        chores.add("weigh the fleet", Duration.ofMillis(500), this::weigh);
    }

    /**
     * Throws an {@link IllegalArgumentException} for a Hello that is not valid, or an {@link OverLimitException}.
     *
     * @param onStored told the number through which the agent's transitions are in the database
     * @param onReportsStored told the numbers of the reports that are
     */
    public Presence join(
            AgentMessage hello,
            @Nullable String tokenHash,
            LongConsumer onStored,
            Consumer<List<Long>> onReportsStored) {
        checkRoom();
        AgentIdentity identity = AgentIdentity.of(hello.getHello(), tokenHash, clock.instant());
        Allowances.Allowance allowance = allowances.of(identity);
        allowance.spendOn(hello);
        Reporter reporter = new Reporter(identity.startId(), identity.service(), identity.instance(), onReportsStored);
        Presence presence = new Presence(identity, hello.getHello(), allowance, this, onStored, reporter);
        defaults.note(identity, hello.getHello());
        connected.add(presence);
        needsWriting(presence);
        return presence;
    }

    void left(Presence presence) {
        connected.remove(presence);
        needsWriting(presence);
    }

    void needsWriting(Presence presence) {
        synchronized (unwritten) {
            unwritten.merge(
                    presence.identity().startId(),
                    presence,
                    (old, given) -> given.identity().isNewerThan(old.identity()) ? given : old);
        }
        writing.nudge();
    }

    void checkRoom() {
        checkRoom(ROOM_BYTES);
    }

    void checkRoomForTransitions() {
        checkRoom(ROOM_WITH_TRANSITIONS_BYTES);
    }

    private void checkRoom(long limit) {
        if (heapBytes > limit) {
            throw new OverLimitException(
                    "This replica has no memory left for more; add a replica, or give it more heap");
        }
    }

    TrafficWriter traffic() {
        return traffic;
    }

    Instant now() {
        return clock.instant();
    }

    @Startup
    void start() {
        renew();
    }

    private void renew() {
        Lease.Renewal renewal = lease.renew();
        if (!renewal.continuous()) {
            connected.forEach(this::rewrite);
        }
        if (renewal.replicas() != replicas) {
            replicas = renewal.replicas();
            changes.announceHere(Topic.ofAgents());
        }
    }

    private void weigh() {
        Set<Presence> all = new HashSet<>(connected);
        synchronized (unwritten) {
            all.addAll(unwritten.values());
        }
        heapBytes = all.stream().mapToLong(Presence::heapBytes).sum();
    }

    private void rewrite(Presence presence) {
        presence.oweEverything();
        needsWriting(presence);
    }

    private void write() {
        for (List<Presence> waiting = takeWaiting(); !waiting.isEmpty(); waiting = takeWaiting()) {
            List<Unwritten> batch =
                    waiting.stream().map(Presence::takeUnwritten).toList();
            try {
                droppedTransitions.increment((double) tables.write(batch));
            } catch (RuntimeException e) {
                waiting.forEach(this::rewrite);
                throw e;
            }
            batch.forEach(part -> part.presence().written(part));
            tables.forgetReplaced(
                    batch.stream().map(part -> part.agent().identity()).toList());
            changes.announce(Topic.ofAgents());
            if (batch.stream().anyMatch(part -> !part.transitions().isEmpty())) {
                changes.announce(Topic.EVENTS);
            }
            if (batch.size() < BATCH) {
                return;
            }
        }
    }

    private List<Presence> takeWaiting() {
        synchronized (unwritten) {
            List<Presence> taken = unwritten.values().stream().limit(BATCH).toList();
            taken.forEach(presence -> unwritten.remove(presence.identity().startId()));
            return taken;
        }
    }
}
