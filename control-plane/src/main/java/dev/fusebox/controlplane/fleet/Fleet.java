package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.store.Chore;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.traffic.TrafficLog;
import dev.fusebox.protocol.v1.Hello;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/**
 * Records what agents say, in batches. News is written at once and mere signs of life once a second. A batch that fails
 * stays with the presences that it came from, so an outage of the database loses nothing and builds no queue.
 */
@Startup
@Singleton
public class Fleet {
    private final Set<Presence> unwritten = ConcurrentHashMap.newKeySet();
    private final FleetTables tables;
    private final TrafficLog traffic;
    private final Changes changes;
    private final Clock clock;
    private final Chore chore;

    Fleet(FleetTables tables, TrafficLog traffic, Changes changes, Clock clock, Chores chores) {
        this.tables = tables;
        this.traffic = traffic;
        this.changes = changes;
        this.clock = clock;
        this.chore = chores.add("record the fleet", Duration.ofSeconds(1), this::write);
    }

    /**
     * Throws an {@link IllegalArgumentException} for a Hello that is not valid.
     *
     * @param onStored told the number through which the agent's transitions are in the database
     */
    public Presence join(Hello hello, LongConsumer onStored) {
        Presence presence = new Presence(AgentIdentity.of(hello, clock.instant()), this, traffic, clock, onStored);
        presence.start(hello);
        return presence;
    }

    void needsWriting(Presence presence, boolean news) {
        unwritten.add(presence);
        if (news) {
            chore.nudge();
        }
    }

    private void write() {
        List<Unwritten> batch = new ArrayList<>();
        for (Presence presence : List.copyOf(unwritten)) {
            unwritten.remove(presence);
            batch.add(presence.unwritten());
        }
        if (batch.isEmpty()) {
            return;
        }
        try {
            tables.write(batch);
        } catch (RuntimeException e) {
            batch.forEach(part -> unwritten.add(part.presence()));
            throw e;
        }
        batch.forEach(part -> part.presence().written(part));
        if (batch.stream().anyMatch(Unwritten::isNews)) {
            changes.announce(Topic.CIRCUITS, Topic.AGENTS, Topic.ROLLOUTS);
        }
        if (batch.stream().anyMatch(part -> !part.transitions().isEmpty())) {
            changes.announce(Topic.EVENTS);
        }
    }
}
