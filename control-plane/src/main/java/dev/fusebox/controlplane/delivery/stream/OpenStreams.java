package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.ConnectionSurge;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.protocol.v1.Welcome;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The streams that this server holds. It wakes them for each new catalog, and about once a second for their heartbeats. */
@Startup
@Singleton
class OpenStreams {
    /** Each divides the 30 s over which a circuit's traffic is shown. */
    private static final List<Integer> REPORT_SECONDS = List.of(5, 10, 15, 30);

    private static final int REPORTS_PER_SECOND = 250;

    /** Heartbeats go out a slice at a time, so that a change or a request never queues behind all of them. */
    private static final int SLICES = 8;

    private static final int SMALLEST_SLICE = 500;
    private static final Duration ROUND = Duration.ofMillis(850);

    private final Set<AgentStream> streams = ConcurrentHashMap.newKeySet();
    private final ConnectionSurge surge;
    private final Changes changes;
    private volatile long reportIntervalMillis = intervalFor(0);
    private Iterator<AgentStream> unpulsed = Collections.emptyIterator();
    private long nextRound = System.nanoTime();

    OpenStreams(Changes changes, ConnectionSurge surge, JobScheduler jobs, MeterRegistry meters) {
        this.changes = changes;
        this.surge = surge;
        jobs.add("send heartbeats", Duration.ofMillis(80), this::pulse);
        Gauge.builder("fusebox.streams", streams::size)
                .description("Agents connected to this replica")
                .register(meters);
    }

    void add(AgentStream stream) {
        streams.add(stream);
    }

    List<AgentStream> all() {
        return List.copyOf(streams);
    }

    void remove(AgentStream stream) {
        streams.remove(stream);
    }

    /** Answers wait from nothing, at the shortest interval, to half a second at the longest. */
    static Welcome welcome(long reportIntervalMillis) {
        return Welcome.newBuilder()
                .setReportIntervalMs(reportIntervalMillis)
                .setAnswerDelayMs((reportIntervalMillis - intervalFor(0)) / 50)
                .setConfirmsReports(true)
                .build();
    }

    long reportIntervalMillis() {
        return reportIntervalMillis;
    }

    void deliver(@Observes Catalogs.Published published) {
        streams.forEach(stream -> stream.later(() -> stream.deliver(published.resets())));
        changes.announceHere(Topic.values());
    }

    private void pulse() {
        adjustReportInterval();
        if (!unpulsed.hasNext() && System.nanoTime() - nextRound >= 0) {
            nextRound = System.nanoTime() + ROUND.toNanos();
            unpulsed = all().iterator();
        }
        for (int left = Math.max(SMALLEST_SLICE, streams.size() / SLICES); left > 0 && unpulsed.hasNext(); left--) {
            AgentStream stream = unpulsed.next();
            stream.later(stream::pulse);
        }
    }

    /**
     * The interval shortens only once the fleet is well below the size that lengthened it, since each change is a message.
     * Nobody knows how large a surge will be, so it gets the longest.
     */
    private void adjustReportInterval() {
        int count = streams.size();
        reportIntervalMillis = surge.isOn()
                ? intervalFor(Integer.MAX_VALUE)
                : Math.max(intervalFor(count), Math.min(reportIntervalMillis, intervalFor(count + count / 4)));
    }

    private static long intervalFor(int agents) {
        return 1000L
                * REPORT_SECONDS.stream()
                        .filter(seconds -> agents <= seconds * REPORTS_PER_SECOND)
                        .findFirst()
                        .orElse(Collections.max(REPORT_SECONDS));
    }
}
