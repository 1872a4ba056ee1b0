package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.ConnectionSurge;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.controlplane.reporting.traffic.ReportSource;
import dev.fusebox.controlplane.reporting.traffic.TrafficWriter;
import dev.fusebox.protocol.v1.AgentMessage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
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
 * Records agents' news, in batches. A batch that fails stays with the sessions that it came from, so an outage of the
 * database loses nothing and builds no queue.
 */
@Startup
@Singleton
public class FleetRecorder {
    private static final int BATCH = 1000;

    /** A few large batches cost far less than many small ones. */
    private static final Duration PAUSE_IN_SURGE = Duration.ofMillis(500);

    private static final long ROOM_BYTES = Runtime.getRuntime().maxMemory() / 2;

    /** A full replica still takes its agents' transitions. Only an outage of the database piles up so many. */
    private static final long ROOM_WITH_TRANSITIONS_BYTES = ROOM_BYTES + ROOM_BYTES / 5;

    private final Set<AgentSession> connected = ConcurrentHashMap.newKeySet();
    /** By start id, longest waiting first. A newer stream says everything again, so it takes an older one's place. */
    private final Map<UUID, AgentSession> unwritten = new LinkedHashMap<>();

    private final FleetTables tables;
    private final ReplicaHeartbeat heartbeat;
    private final InstanceQuotas quotas;
    private final CodeDefaults defaults;
    private final DeclaredPolicies declared;
    private final TrafficWriter traffic;
    private final Changes changes;
    private final ConnectionSurge surge;
    private final Clock clock;
    private final Counter droppedTransitions;
    private final ScheduledJob writing;
    private volatile long heapBytes;
    private int replicas;

    FleetRecorder(
            FleetTables tables,
            ReplicaHeartbeat heartbeat,
            InstanceQuotas quotas,
            CodeDefaults defaults,
            DeclaredPolicies declared,
            TrafficWriter traffic,
            Changes changes,
            ConnectionSurge surge,
            Clock clock,
            JobScheduler jobs,
            MeterRegistry meters) {
        this.tables = tables;
        this.heartbeat = heartbeat;
        this.quotas = quotas;
        this.defaults = defaults;
        this.declared = declared;
        this.traffic = traffic;
        this.changes = changes;
        this.surge = surge;
        this.clock = clock;
        this.droppedTransitions = meters.counter("fusebox.dropped", "kind", "transitions");
        this.writing = jobs.add("record the fleet", Duration.ofSeconds(1), this::write);
        writing.skipWhile(surge::yieldsToChange);
        jobs.add("renew this replica's lease", Duration.ofSeconds(1), this::renew);
        jobs.add("weigh the fleet", Duration.ofMillis(500), this::weigh);
    }

    /**
     * Throws an {@link IllegalArgumentException} for a Hello that is not valid, or an {@link OverLimitException}.
     *
     * @param onStored told the number through which the agent's transitions are in the database
     * @param onReportsStored told the numbers of the reports that are
     */
    public AgentSession join(
            AgentMessage hello,
            @Nullable String tokenHash,
            LongConsumer onStored,
            Consumer<List<Long>> onReportsStored) {
        checkRoom();
        AgentIdentity identity = AgentIdentity.of(hello.getHello(), tokenHash, clock.instant());
        InstanceQuotas.Quota quota = quotas.of(identity);
        quota.spendOn(hello.getSerializedSize());
        ReportSource reporter =
                new ReportSource(identity.startId(), identity.service(), identity.instance(), onReportsStored);
        AgentSession session = new AgentSession(identity, hello.getHello(), quota, this, onStored, reporter);
        defaults.note(identity, hello.getHello());
        connected.add(session);
        return session;
    }

    DeclaredPolicies declared() {
        return declared;
    }

    void left(AgentSession session) {
        connected.remove(session);
        needsWriting(session);
    }

    void needsWriting(AgentSession session) {
        synchronized (unwritten) {
            unwritten.merge(
                    session.identity().startId(),
                    session,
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

    @Startup
    void start() {
        renew();
    }

    private void renew() {
        ReplicaHeartbeat.Renewal renewal = heartbeat.renew();
        if (!renewal.continuous()) {
            connected.forEach(this::rewrite);
        }
        if (renewal.replicas() != replicas) {
            replicas = renewal.replicas();
            changes.announceHere(Topic.ofAgents());
        }
    }

    private void weigh() {
        Set<AgentSession> all = new HashSet<>(connected);
        synchronized (unwritten) {
            all.addAll(unwritten.values());
        }
        heapBytes = all.stream().mapToLong(AgentSession::heapBytes).sum();
    }

    private void rewrite(AgentSession session) {
        session.oweEverything();
        needsWriting(session);
    }

    private void write() {
        for (List<AgentSession> waiting = takeWaiting(); !waiting.isEmpty(); waiting = takeWaiting()) {
            List<PendingWrite> batch =
                    waiting.stream().map(AgentSession::takePendingWrite).toList();
            try {
                droppedTransitions.increment((double) tables.write(batch));
            } catch (RuntimeException e) {
                waiting.forEach(this::rewrite);
                throw e;
            }
            batch.forEach(part -> part.session().written(part));
            tables.forgetReplaced(
                    batch.stream().map(part -> part.agent().identity()).toList());
            changes.announce(Topic.ofAgents());
            if (batch.stream().anyMatch(part -> !part.transitions().isEmpty())) {
                changes.announce(Topic.EVENTS);
            }
            if (batch.size() < BATCH) {
                writing.pause(surge.isOn() ? PAUSE_IN_SURGE : Duration.ZERO);
                return;
            }
        }
    }

    private List<AgentSession> takeWaiting() {
        synchronized (unwritten) {
            List<AgentSession> taken = unwritten.values().stream().limit(BATCH).toList();
            taken.forEach(session -> unwritten.remove(session.identity().startId()));
            return taken;
        }
    }
}
