package dev.fusebox.controlplane.reporting.traffic;

import com.google.common.collect.Lists;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Packs each tier's older rows into blocks, where they take a small part of the room. Replicas may do so side by side. */
@Startup
@Singleton
class TrafficPacker {
    /** The queries for trends, sums and rates read the newest reports as columns, so those stay as they are. */
    private static final Duration LEFT_UNPACKED = Duration.ofMinutes(7);

    private static final int CIRCUITS_AT_ONCE = 50;

    private final TrafficTables tables;
    private final Rollups rollups;
    private final Clock clock;
    private final ScheduledJob job;

    TrafficPacker(TrafficTables tables, Rollups rollups, Clock clock, JobScheduler jobs) {
        this.tables = tables;
        this.rollups = rollups;
        this.clock = clock;
        this.job = jobs.addPostponable("pack older traffic", Duration.ofSeconds(20), this::advance);
    }

    /** Packs the tier's oldest block, if that is complete. Returns whether it was. */
    boolean advance(Tier tier) {
        Instant first = tables.firstAfter(tier, Instant.EPOCH).orElse(null);
        if (first == null) {
            return false;
        }
        Instant start =
                TimeSteps.covering(first.minusNanos(1), first, tier.block).start();
        Instant end = start.plus(tier.block);
        if (end.isAfter(rollups.through(tier.coarser()))
                || (tier == Tier.REPORTS && end.isAfter(clock.instant().minus(LEFT_UNPACKED)))) {
            return false;
        }
        Lists.partition(tables.circuits(tier, start, end), CIRCUITS_AT_ONCE)
                .forEach(some -> tables.pack(tier, some, start, end));
        return true;
    }

    private void advance() {
        for (Tier tier : Tier.values()) {
            if (advance(tier)) {
                job.nudge();
            }
        }
    }
}
