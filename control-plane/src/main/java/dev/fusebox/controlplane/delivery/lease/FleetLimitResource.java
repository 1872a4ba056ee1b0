package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The rate limits that the fleet shares, and whether everything with {@code scope: fleet} is being decided together. */
@Path("/")
@Tag(name = "Fleet decisions")
@RolesAllowed(Permission.READ)
public class FleetLimitResource {
    /** Whether the fleet decides together. */
    public record FleetDecisions(
            @Schema(
                    description =
                            "Whether a replica decides. None does while no agent has a section with scope: fleet.")
            boolean deciding,

            @Schema(
                    description =
                            "Up to 100 instances that have a breaker which decides alone, or a limit with an even share, because there are too many with scope: fleet.")
            List<LeftOut> leftOut) {}

    /** An instance that is past a limit. */
    public record LeftOut(String service, String instance) {}

    private final FleetLimits limits;

    FleetLimitResource(FleetLimits limits) {
        this.limits = limits;
    }

    @GET
    @Path("rate-limits")
    @Operation(summary = "The rate limits with scope: fleet that instances are taking")
    public Page<FleetLimit> list(
            @RestQuery @Parameter(description = "Only those of this policy.") @Nullable String policy,
            @BeanParam Paging paging) {
        String wanted = Filters.name("policy", policy);
        return paging.slice(limits.all().stream()
                .filter(limit -> Filters.passes(wanted, limit.policy()))
                .toList());
    }

    @GET
    @Path("rate-limit-shares")
    @Operation(summary = "Each instance's share of one of those limits, and its demand")
    public Page<FleetLimit.LimitShare> shares(
            @RestQuery @Parameter(required = true) @Nullable String policy,
            @RestQuery @Parameter(description = "Leave it out for a shared limit.") @Nullable String endpoint,
            @RestQuery @Parameter(description = "Only for a limit in a service's code.") @Nullable String service,
            @BeanParam Paging paging) {
        return paging.slice(limits.sharesOf(new FleetLimits.Key(
                Filters.required("policy", policy),
                Objects.requireNonNullElse(Filters.name("endpoint", endpoint), ""),
                Objects.requireNonNullElse(Filters.name("service", service), ""))));
    }

    @GET
    @Path("fleet-decisions")
    @Operation(summary = "Whether the fleet decides together, and which instances are past the limits for that")
    public FleetDecisions decisions() {
        Optional<FleetLimits.Decider> decider = limits.decider();
        return new FleetDecisions(
                decider.isPresent(),
                decider.stream()
                        .flatMap(one -> one.leftOut().stream())
                        .map(one -> new LeftOut(one.service(), one.name()))
                        .toList());
    }
}
