package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.Gaps;
import dev.fusebox.controlplane.reporting.traffic.LimitChange;
import dev.fusebox.controlplane.reporting.traffic.Point;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.ValueType;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The circuits of the fleet, and each one from close by. */
@Path("/")
@Tag(name = "Circuits")
@RolesAllowed(Permission.READ)
public class CircuitResource {
    private static final ValueType<Duration> RANGE = Durations.between(Duration.ofMinutes(1), Durations.LONGEST);

    /** A circuit's traffic and trips over time. */
    public record History(
            Instant since,

            @Schema(description = "Later calls may not have been reported yet.")
            Instant until,

            long stepSeconds,

            @Schema(description = "A step in which nothing was reported is left out.")
            List<Point> points,

            @Schema(description = "Failed attempts by exception class, for the commonest.")
            Map<String, Long> exceptions,

            List<Timeline.Trips> trips,

            @Schema(description = "When calls are missing from the points, oldest first.")
            List<Gaps.Gap> gaps,

            @Schema(description = "The latest move of any instance's adaptive bulkhead.") @Nullable
            LimitChange lastLimitChange) {}

    private final Circuits circuits;
    private final Breakers breakers;
    private final EffectivePolicies policies;
    private final TrafficHistory traffic;
    private final Gaps gaps;
    private final Timeline timeline;

    CircuitResource(
            Circuits circuits,
            Breakers breakers,
            EffectivePolicies policies,
            TrafficHistory traffic,
            Gaps gaps,
            Timeline timeline) {
        this.circuits = circuits;
        this.breakers = breakers;
        this.policies = policies;
        this.traffic = traffic;
        this.gaps = gaps;
        this.timeline = timeline;
    }

    @GET
    @Path("circuits")
    @Operation(summary = "The circuits, worst first")
    public Page<Circuit> list(
            @BeanParam CircuitFilter filter,
            @RestQuery
                    @Parameter(description = "Add each one's trend.", schema = @Schema(type = SchemaType.BOOLEAN))
                    @Nullable
                    String trends,
            @BeanParam Paging paging) {
        Page<CircuitSummary> page = paging.slice(filter.apply(circuits.survey()));
        return page.with(circuits.describe(page.items(), Filters.flag("trends", trends)));
    }

    @GET
    @Path("breakers")
    @Operation(summary = "One circuit's state in each instance, worst first")
    public Page<Breakers.InstanceBreaker> breakers(@BeanParam Named circuit, @BeanParam Paging paging) {
        return paging.slice(breakers.of(circuit.name()));
    }

    @GET
    @Path("effective-policy")
    @Operation(summary = "The policies that match one circuit, most specific first, and the sections that each decides")
    public Page<EffectivePolicies.Source> effectivePolicy(@BeanParam Named circuit) {
        return new Page<>(policies.of(circuit.name()), null);
    }

    @GET
    @Path("traffic")
    @Operation(summary = "One circuit's traffic and trips over time")
    public History traffic(
            @BeanParam Named circuit,
            @RestQuery @Parameter(description = "How far back, from 1m on. By default 15m.") @Nullable String range) {
        CircuitName name = circuit.name();
        TrafficHistory.Series series = traffic.of(name, RANGE.read("range", range == null ? "15m" : range));
        return new History(
                series.start(),
                series.end(),
                series.step().toSeconds(),
                series.points(),
                series.exceptions(),
                timeline.countTrips(name.service(), name.endpoint(), series.start(), series.step()),
                gaps.of(name, series.start(), series.step()),
                series.lastLimitChange());
    }

    /** The two parameters that name a circuit. */
    public static class Named {
        @RestQuery
        @Parameter(required = true)
        @Nullable
        String service;

        @RestQuery
        @Parameter(required = true)
        @Nullable
        String endpoint;

        CircuitName name() {
            return new CircuitName(Filters.required("service", service), Filters.required("endpoint", endpoint));
        }
    }
}
