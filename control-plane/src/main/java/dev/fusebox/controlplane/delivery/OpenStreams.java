package dev.fusebox.controlplane.delivery;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.snapshot.Catalogs.Published;
import dev.fusebox.controlplane.store.Chores;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The streams that this server holds. It wakes them for each new catalog, and once a second for their heartbeats. */
@Startup
@Singleton
class OpenStreams {
    private final Set<AgentStream> streams = ConcurrentHashMap.newKeySet();
    private final Changes changes;

    OpenStreams(Changes changes, Chores chores) {
        this.changes = changes;
        chores.add(
                "send heartbeats",
                Duration.ofMillis(900),
                () -> streams.forEach(stream -> stream.later(stream::pulse)));
    }

    void add(AgentStream stream) {
        streams.add(stream);
    }

    void remove(AgentStream stream) {
        streams.remove(stream);
    }

    void deliver(@Observes Published published) {
        streams.forEach(stream -> stream.later(() -> stream.deliver(published.resets())));
        changes.announce(Topic.values());
    }
}
