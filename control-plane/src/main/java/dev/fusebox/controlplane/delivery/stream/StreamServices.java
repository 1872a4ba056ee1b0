package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.access.token.Tokens;
import dev.fusebox.controlplane.delivery.admission.Admission;
import dev.fusebox.controlplane.delivery.divergence.SnapshotUploads;
import dev.fusebox.controlplane.delivery.lease.LeaseChannels;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.store.DatabaseWatch;
import dev.fusebox.controlplane.reporting.fleet.FleetRecorder;
import dev.fusebox.controlplane.reporting.fleet.RefusedStreams;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** What every stream of this replica works with. */
@Singleton
class StreamServices {
    /** Snapshots this large count against the room for them. */
    private static final int LARGE_BYTES = 32 << 10;

    final Catalogs catalogs;
    final SnapshotUploads uploads;
    final FleetRecorder fleet;
    final LeaseChannels leases;
    final Tokens tokens;
    final RefusedStreams refused;
    final OpenStreams streams;
    final Admission admission;
    final DatabaseWatch database;
    final Clock clock;
    final Timer deliveryTime;

    private final AtomicLong roomToSend = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);

    StreamServices(
            Catalogs catalogs,
            SnapshotUploads uploads,
            FleetRecorder fleet,
            LeaseChannels leases,
            Tokens tokens,
            RefusedStreams refused,
            OpenStreams streams,
            Admission admission,
            DatabaseWatch database,
            Clock clock,
            MeterRegistry meters) {
        this.catalogs = catalogs;
        this.uploads = uploads;
        this.fleet = fleet;
        this.leases = leases;
        this.tokens = tokens;
        this.refused = refused;
        this.streams = streams;
        this.admission = admission;
        this.database = database;
        this.clock = clock;
        deliveryTime = Timer.builder("fusebox.delivery")
                .description("From a change being saved to an agent's acknowledgement")
                .serviceLevelObjectives(LongStream.of(50, 100, 250, 500, 1000, 2000, 5000, 15_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }

    /**
     * Each stream's copy of a message stays in memory until it has gone out, so large ones take turns. Returns the bytes to
     * give back afterwards, or nothing if this one must wait.
     */
    OptionalLong reserve(int bytes) {
        if (bytes < LARGE_BYTES) {
            return OptionalLong.of(0);
        }
        return roomToSend.getAndUpdate(room -> room > 0 ? room - bytes : room) > 0
                ? OptionalLong.of(bytes)
                : OptionalLong.empty();
    }

    void giveBack(long bytes) {
        if (bytes > 0) {
            roomToSend.addAndGet(bytes);
        }
    }
}
