package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.history.Timeline;
import dev.fusebox.controlplane.store.Chore;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.traffic.TrafficLog;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

/** Deletes what agents reported long ago, in steps small enough not to hold anything up. */
@Startup
@Singleton
class Retention {
    private static final Duration TRANSITIONS = Duration.ofDays(30);
    private static final Duration TRAFFIC = Duration.ofHours(1);
    private static final int STEP = 10_000;

    private final FleetTables tables;
    private final Timeline timeline;
    private final TrafficLog traffic;
    private final Clock clock;
    private final Chore chore;

    Retention(FleetTables tables, Timeline timeline, TrafficLog traffic, Clock clock, Chores chores) {
        this.tables = tables;
        this.timeline = timeline;
        this.traffic = traffic;
        this.clock = clock;
        this.chore = chores.add("prune old reports", Duration.ofSeconds(30), this::prune);
    }

    void prune() {
        tables.forgetReplaced();
        int deleted = tables.forgetDeparted(STEP)
                + timeline.pruneTransitions(clock.instant().minus(TRANSITIONS), STEP)
                + traffic.prune(clock.instant().minus(TRAFFIC), STEP);
        if (deleted >= STEP) {
            chore.nudge();
        }
    }
}
