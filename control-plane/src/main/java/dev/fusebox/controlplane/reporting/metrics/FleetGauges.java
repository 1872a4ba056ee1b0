package dev.fusebox.controlplane.reporting.metrics;

import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.reporting.circuit.Circuit;
import dev.fusebox.controlplane.reporting.circuit.CircuitCounts;
import dev.fusebox.controlplane.reporting.fleet.AgentStatus;
import dev.fusebox.controlplane.reporting.fleet.FleetSummary;
import dev.fusebox.controlplane.reporting.fleet.FleetSummary.StatusCounts;
import dev.fusebox.controlplane.reporting.fleet.InstanceCounter;
import dev.fusebox.controlplane.reporting.traffic.RateLimitedCircuits;
import dev.fusebox.internal.format.Choices;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every replica reports these alike. No label is a name, so their number is fixed. Without the database they are NaN. */
@Startup
@Singleton
class FleetGauges {
    private record Reading(
            FleetSummary fleet,
            Map<Circuit.Condition, Long> circuits,
            RateLimitedCircuits.Counts rateLimited,
            int overrides) {}

    private final MeterRegistry meters;
    private volatile @Nullable Reading reading;

    FleetGauges(
            InstanceCounter counter,
            CircuitCounts circuits,
            RateLimitedCircuits rateLimited,
            Overrides overrides,
            JobScheduler jobs,
            MeterRegistry meters) {
        this.meters = meters;
        jobs.addPostponable("count the fleet for the metrics", Duration.ofSeconds(10), () -> {
                    Reading next = null;
                    try {
                        next = new Reading(
                                counter.summary(),
                                circuits.byState(),
                                rateLimited.count(),
                                overrides.active().size());
                    } finally {
                        reading = next;
                    }
                })
                .nudge();
        agents(AgentStatus.IN_SYNC, StatusCounts::inSync);
        agents(AgentStatus.PENDING, StatusCounts::pending);
        agents(AgentStatus.PARTIAL, StatusCounts::partial);
        agents(AgentStatus.REFUSED, StatusCounts::refused);
        agents(AgentStatus.DIVERGED, StatusCounts::diverged);
        agents(AgentStatus.UNREACHABLE, StatusCounts::unreachable);
        for (Circuit.Condition state : Circuit.Condition.values()) {
            gauge(
                    "fusebox.circuits",
                    "Circuits by their worst instance",
                    now -> now.circuits().getOrDefault(state, 0L),
                    "state",
                    Choices.word(state));
        }
        rateLimited("rejecting", RateLimitedCircuits.Counts::rejecting);
        rateLimited("observing", RateLimitedCircuits.Counts::observing);
        gauge("fusebox.overrides", "Active overrides", Reading::overrides);
        gauge(
                "fusebox.silent.services",
                "Services whose instances all went silent",
                now -> now.fleet().silentServices().size());
    }

    private void agents(AgentStatus status, Function<StatusCounts, Number> count) {
        gauge(
                "fusebox.agents",
                "Instances by status",
                now -> count.apply(now.fleet().instances()),
                "status",
                Choices.word(status));
    }

    private void rateLimited(String mode, Function<RateLimitedCircuits.Counts, Number> count) {
        gauge(
                "fusebox.rate.limited.circuits",
                "Circuits that were over a rate limit in the last 30 s",
                now -> count.apply(now.rateLimited()),
                "mode",
                mode);
    }

    private void gauge(String name, String description, Function<Reading, Number> value, String... tags) {
        Gauge.builder(name, () -> Optional.ofNullable(reading).map(value).orElse(Double.NaN))
                .description(description)
                .tags(tags)
                .register(meters);
    }
}
