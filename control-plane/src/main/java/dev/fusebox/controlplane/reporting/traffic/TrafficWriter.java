package dev.fusebox.controlplane.reporting.traffic;

import com.google.protobuf.ByteString;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.ConnectionSurge;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Report;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Queues reports, and writes them every few seconds: less often the more circuits there are. One that finds no room, or whose
 * write fails, is forgotten here. Its agent gets no confirmation and sends it again, so an outage builds no queue in the server.
 */
@Startup
@Singleton
public class TrafficWriter {
    private static final Duration TICK = Duration.ofSeconds(2);
    private static final int ROWS_PER_TICK = 500;
    private static final int LONGEST_WAIT_IN_TICKS = 5;
    private static final long ROOM_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 64 << 20);

    private final List<QueuedReport> queue = new ArrayList<>();
    private final ReportStore store;
    private final Changes changes;
    private final Counter dropped;
    private final ScheduledJob job;
    private long queuedBytes;
    private int ticksToWait;

    TrafficWriter(ReportStore store, Changes changes, JobScheduler jobs, ConnectionSurge surge, MeterRegistry meters) {
        this.store = store;
        this.changes = changes;
        this.dropped = meters.counter("fusebox.dropped", "kind", "traffic");
        this.job = jobs.add("record traffic", TICK, this::tick);
        // An agent that does not number its reports never sends one again, so there must be room for it.
        job.skipWhile(() -> surge.postponesWork() && !isFilling());
    }

    /**
     * An agent that numbers its reports may have removed an endpoint since it was called. From any other, only endpoints
     * whose state it has given are taken. Throws an {@link IllegalArgumentException} for a name that is not valid.
     *
     * @param bytes the whole message that the report came in
     */
    public void add(
            ReportSource reporter, Report report, ByteString bytes, Instant arrived, Predicate<String> knownEndpoint) {
        Report.Builder taken = report.toBuilder().clearEndpoints();
        for (var message : report.getEndpointsList()) {
            if (knownEndpoint.test(message.getEndpoint())) {
                taken.addEndpoints(message);
            } else if (report.getNumber() > 0) {
                Texts.checkName("endpoint", message.getEndpoint());
                taken.addEndpoints(message);
            } else {
                dropped.increment();
            }
        }
        ByteString kept = taken.getEndpointsCount() == report.getEndpointsCount()
                ? bytes
                : AgentMessage.newBuilder().setReport(taken).build().toByteString();
        QueuedReport queued = QueuedReport.of(reporter, report, kept, arrived);
        if (!offer(queued)) {
            forget(queued);
        }
    }

    /** Late reports get only half of the room, so that catching up does not hold up the present. */
    private synchronized boolean offer(QueuedReport report) {
        if (queuedBytes + report.heapBytes() > (report.late() ? ROOM_BYTES / 2 : ROOM_BYTES)) {
            return false;
        }
        queue.add(report);
        queuedBytes += report.heapBytes();
        if (isFilling()) {
            job.nudge();
        }
        return true;
    }

    private synchronized boolean isFilling() {
        return queuedBytes > ROOM_BYTES / 4;
    }

    private synchronized List<QueuedReport> takeAll() {
        List<QueuedReport> taken =
                queue.stream().sorted(Comparator.comparing(QueuedReport::late)).toList();
        queue.clear();
        queuedBytes = 0;
        return taken;
    }

    private void tick() {
        if (--ticksToWait > 0 && !isFilling()) {
            return;
        }
        ticksToWait = 0;
        List<QueuedReport> reports = takeAll();
        if (reports.isEmpty()) {
            return;
        }
        ReportStore.Result result;
        try {
            result = store.write(reports);
        } catch (RuntimeException e) {
            reports.forEach(this::forget);
            throw e;
        }
        ticksToWait = Math.min(LONGEST_WAIT_IN_TICKS, (result.rows() + ROWS_PER_TICK - 1) / ROWS_PER_TICK);
        dropped.increment(result.dropped());
        result.stored().stream()
                .collect(Collectors.groupingBy(
                        QueuedReport::reporter, Collectors.mapping(QueuedReport::number, Collectors.toList())))
                .forEach((reporter, numbers) -> reporter.onStored().accept(numbers));
        changes.announce(Topic.TRAFFIC, Topic.CIRCUITS);
    }

    private void forget(QueuedReport report) {
        if (!report.isNumbered()) {
            dropped.increment(report.report().getEndpointsCount());
        }
    }
}
