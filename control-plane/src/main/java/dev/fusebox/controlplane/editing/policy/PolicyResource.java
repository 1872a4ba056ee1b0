package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.PolicyFields;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.RestResponse.Status;
import org.jspecify.annotations.Nullable;

/** The policy routes. */
@Path("policies")
@Tag(name = "Policies")
public class PolicyResource {
    private static final Field<Integer> VERSION =
            Field.optional("version", Numbers.whole(1, Integer.MAX_VALUE), "By default, the one before the latest.");

    @RequestSchema("RollbackRequest")
    private static final Shape ROLLBACK = new Shape(request -> {}, VERSION);

    private final Policies policies;
    private final VersionRows versions;
    private final SecurityContext caller;

    PolicyResource(Policies policies, VersionRows versions, SecurityContext caller) {
        this.policies = policies;
        this.versions = versions;
        this.caller = caller;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The policies, by name")
    public Page<SavedPolicy> list(
            @RestQuery @Nullable String service,
            @RestQuery @Nullable String endpoint,
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search,
            @BeanParam Paging paging) {
        List<PolicyVersion> found = versions.currentAfter(
                paging.after(PolicyResource::checked).orElse(""),
                Filters.name("service", service),
                Filters.name("endpoint", endpoint),
                Search.of(search),
                paging.rowsToFetch());
        Page<PolicyVersion> page = paging.of(found, PolicyVersion::name);
        return page.with(page.items().stream().map(SavedPolicy::of).toList());
    }

    @GET
    @Path("{name}")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "One policy, with its version as the ETag")
    public RestResponse<SavedPolicy> get(@RestPath String name) {
        return respond(Status.OK, policies.named(checked(name)));
    }

    @PUT
    @Path("{name}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Create or replace a policy", description = "One that changes nothing makes no version.")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "Policy")))
    @APIResponse(responseCode = "200", description = "Replaced, or unchanged")
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = SavedPolicy.class)))
    public RestResponse<SavedPolicy> put(
            @RestPath String name, @BeanParam Preconditions preconditions, InputStream body) {
        Map<String, Object> fields = RequestBodies.object(body);
        Object given = fields.putIfAbsent(PolicyFields.NAME.name(), name);
        if (given != null && !given.equals(name)) {
            throw PolicyFields.NAME.invalid(
                    "is " + Texts.quote(given) + " in the body but " + Texts.quote(name) + " in the path");
        }
        Policies.Saved saved = policies.put(DistinctPolicies.read(fields), preconditions, Caller.of(caller));
        return respond(saved.created() ? Status.CREATED : Status.OK, saved.version());
    }

    @DELETE
    @Path("{name}")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Delete a policy", description = "Its history stays, and a rollback brings it back.")
    public PolicyVersion delete(@RestPath String name, @BeanParam Preconditions preconditions) {
        return policies.delete(checked(name), preconditions, Caller.of(caller));
    }

    @GET
    @Path("{name}/history")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "A policy's versions, newest first")
    public Page<PolicyVersion> history(@RestPath String name, @BeanParam Paging paging) {
        Optional<Long> after = paging.after(Long::valueOf);
        List<PolicyVersion> found = versions.before(checked(name), after.orElse(Long.MAX_VALUE), paging.rowsToFetch());
        if (found.isEmpty() && after.isEmpty()) {
            throw Policies.notFound(name);
        }
        return paging.of(found, PolicyVersion::version);
    }

    @POST
    @Path("{name}/rollback")
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Save an earlier version as a new one")
    @RequestBody(
            required = false,
            content = @Content(mediaType = "application/json", schema = @Schema(ref = "RollbackRequest")))
    public RestResponse<SavedPolicy> rollBack(
            @RestPath String name, @BeanParam Preconditions preconditions, InputStream body) {
        Optional<Integer> version = ROLLBACK.read(RequestBodies.object(body)).find(VERSION);
        return respond(Status.OK, policies.rollBack(checked(name), version, preconditions, Caller.of(caller)));
    }

    private static String checked(String name) {
        return Texts.checkName(PolicyFields.NAME.name(), name);
    }

    private static RestResponse<SavedPolicy> respond(Status status, PolicyVersion saved) {
        return RestResponse.ResponseBuilder.create(status, SavedPolicy.of(saved))
                .tag(String.valueOf(saved.version()))
                .build();
    }
}
