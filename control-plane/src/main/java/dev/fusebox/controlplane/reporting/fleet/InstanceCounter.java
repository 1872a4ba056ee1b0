package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts the instances. */
@Singleton
public class InstanceCounter {
    private final AgentRows agents;
    private final SilentServices silent;
    private final RefusedStreams refused;
    private final Catalogs catalogs;

    InstanceCounter(AgentRows agents, SilentServices silent, RefusedStreams refused, Catalogs catalogs) {
        this.agents = agents;
        this.silent = silent;
        this.refused = refused;
        this.catalogs = catalogs;
    }

    public FleetSummary summary() {
        List<AgentRows.Cohort> cohorts = agents.cohorts();
        Catalog catalog = catalogs.latest();
        Map<AgentStatus, Integer> counts = new EnumMap<>(AgentStatus.class);
        cohorts.forEach(cohort -> counts.merge(
                cohort.standing().status(catalog), cohort.instances().size(), Integer::sum));
        return new FleetSummary(
                new FleetSummary.StatusCounts(
                        counts.getOrDefault(AgentStatus.IN_SYNC, 0),
                        counts.getOrDefault(AgentStatus.PENDING, 0),
                        counts.getOrDefault(AgentStatus.PARTIAL, 0),
                        counts.getOrDefault(AgentStatus.REFUSED, 0),
                        counts.getOrDefault(AgentStatus.DIVERGED, 0),
                        counts.getOrDefault(AgentStatus.UNREACHABLE, 0)),
                refused.forTheirTokenLately(),
                agents.countLockedOut(),
                silent.all());
    }
}
