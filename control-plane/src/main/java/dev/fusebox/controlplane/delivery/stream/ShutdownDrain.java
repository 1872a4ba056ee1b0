package dev.fusebox.controlplane.delivery.stream;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** On SIGTERM, sends agents away one by one, so that the other replicas do not get them all at once. The rest are still served. */
@Readiness
@Default
@Singleton
class ShutdownDrain implements HealthCheck {
    private static final String STOPPING = "This replica is shutting down";
    private static final Duration LONGEST_BETWEEN = Duration.ofMillis(50);

    private final OpenStreams streams;
    private final Duration time;
    private volatile boolean draining;

    ShutdownDrain(OpenStreams streams, @ConfigProperty(name = "fusebox.drain-millis") long millis) {
        this.streams = streams;
        this.time = Duration.ofMillis(millis);
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("Takes agents").status(!draining).build();
    }

    /** For a stream that has just been added. */
    void turnAwayIfDraining(AgentStream stream) {
        if (draining) {
            sendAway(stream);
        }
    }

    /** The one event that comes while the port is still open. By the time of ShutdownEvent, every stream has been cut. */
    void drain(@Observes ShutdownDelayInitiatedEvent event) {
        draining = true;
        List<AgentStream> leaving = streams.all();
        long between = Math.min(LONGEST_BETWEEN.toNanos(), time.toNanos() / Math.max(1, leaving.size()));
        long due = System.nanoTime();
        for (AgentStream stream : leaving) {
            sendAway(stream);
            due += between;
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }

    private static void sendAway(AgentStream stream) {
        stream.later(() -> stream.sendAway(STOPPING));
    }
}
