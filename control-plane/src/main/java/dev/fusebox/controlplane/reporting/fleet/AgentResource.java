package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.delivery.snapshot.Catalog;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.internal.format.InvalidFieldException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The instances, and how far changes have got among them. */
@Path("/")
@Tag(name = "Fleet")
public class AgentResource {
    private static final int MAX_ROLLOUTS = 200;

    private final AgentRows agents;
    private final SilentServices silent;
    private final Revisions revisions;
    private final Catalogs catalogs;

    AgentResource(AgentRows agents, SilentServices silent, Revisions revisions, Catalogs catalogs) {
        this.agents = agents;
        this.silent = silent;
        this.revisions = revisions;
        this.catalogs = catalogs;
    }

    @GET
    @Path("agents")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The instances, those that need attention first")
    public Page<Agent> list(
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String instance,
            @RestQuery @Parameter(schema = @Schema(implementation = AgentStatus.class)) @Nullable String status,
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search,
            @BeanParam Paging paging) {
        AgentStatus only = Filters.choice("status", status, AgentStatus.class);
        Search words = Search.of(search);
        List<AgentRow> rows = agents.find(Filters.name("service", service), Filters.name("instance", instance));
        Catalog catalog = catalogs.latest();
        return paging.slice(rows.stream()
                .map(row -> row.toAgent(catalog))
                .filter(agent -> Filters.passes(only, agent.status()))
                .filter(agent -> words.finds(
                        agent.service(),
                        agent.instance(),
                        agent.agentVersion(),
                        agent.labels().toString()))
                .sorted(Comparator.comparing(Agent::status))
                .toList());
    }

    @GET
    @Path("rollouts")
    @RolesAllowed(Permission.READ)
    @Operation(
            summary = "How many instances run the changes with these revisions, and which do not",
            description =
                    "A policy, an override and the answer to each change to them all carry a revision. That of a reset, or one that was never issued, is left out.")
    public Page<Rollout> rollouts(
            @RestQuery
                    @Parameter(required = true, schema = @Schema(type = SchemaType.ARRAY, implementation = Long.class))
                    List<String> revision) {
        if (revision.isEmpty()
                || revision.size() > MAX_ROLLOUTS
                || !revision.stream().allMatch(number -> number.matches("\\d{1,18}"))) {
            throw new InvalidFieldException(
                    "revision", "must be a whole number, given from 1 to " + MAX_ROLLOUTS + " times");
        }
        List<Revision> changes =
                revisions.find(revision.stream().map(Long::valueOf).toList());
        List<AgentRows.Cohort> cohorts = agents.cohorts();
        List<SilentService> silentServices = silent.all();
        Catalog catalog = catalogs.latest();
        return new Page<>(
                changes.stream()
                        // Agents acknowledge nothing else, such as a reset.
                        .filter(change -> !change.policies().isEmpty() || change.changesOverrides())
                        .map(change -> Rollout.of(change, cohorts, silentServices, catalog))
                        .toList(),
                null);
    }
}
