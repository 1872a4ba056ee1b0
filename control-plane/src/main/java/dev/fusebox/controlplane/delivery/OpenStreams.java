package dev.fusebox.controlplane.delivery;

import dev.fusebox.controlplane.live.Changes;
import dev.fusebox.controlplane.live.Topic;
import dev.fusebox.controlplane.snapshot.Catalogs.Published;
import dev.fusebox.controlplane.store.Chore;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The streams that this server holds. It wakes them for each new catalog, and once a second for their heartbeats. */
@Singleton
class OpenStreams {
    private final Set<AgentStream> streams = ConcurrentHashMap.newKeySet();
    private final Changes changes;
    private final Chore pulse = new Chore(
            "send heartbeats", Duration.ofMillis(900), () -> streams.forEach(stream -> stream.later(stream::pulse)));

    OpenStreams(Changes changes) {
        this.changes = changes;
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

    @Startup
    void start() {
        pulse.start();
    }

    @Shutdown
    void stop() {
        pulse.stop();
    }
}
