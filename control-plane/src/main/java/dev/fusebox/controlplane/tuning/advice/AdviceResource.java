package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Scope;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response.Status;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The routes for advice. None saves anything. */
@Path("/")
@Tag(name = "Tuning")
@RolesAllowed(Permission.READ)
public class AdviceResource {
    private static final Field<Duration> LATENCY = Field.optional(
            "latency",
            Durations.between(Duration.ofMillis(1), Duration.ofHours(1)),
            "The p99 that is agreed with the dependency, such as 300ms.");
    private static final Field<Double> AVAILABILITY = Field.optional(
            "availabilityPercent", Numbers.percent(50, 100), "The availability that is agreed with it, such as 99.9.");

    @RequestSchema("SuggestionRequest")
    private static final Shape REQUEST =
            new Shape(request -> {}, PolicyFields.ENDPOINT, PolicyFields.SERVICE, LATENCY, AVAILABILITY);

    private final Advisor advisor;

    AdviceResource(Advisor advisor) {
        this.advisor = advisor;
    }

    @POST
    @Path("policy-checks")
    @Operation(summary = "What the last half hour of traffic says of a draft")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "Policy")))
    public Page<Advice> checkDraft(InputStream body) {
        return new Page<>(advisor.onDraft(RequestBodies.draft(RequestBodies.object(body))), null);
    }

    @GET
    @Path("policy-checks")
    @Operation(summary = "The same for the saved policies, the gravest first")
    public Page<Advice> checkSaved(@BeanParam Paging paging) {
        return paging.slice(advisor.onSaved());
    }

    @POST
    @Path("policy-suggestions")
    @Operation(summary = "A whole policy for an endpoint that has traffic")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "SuggestionRequest")))
    public Suggestion suggest(InputStream body) {
        Values request = REQUEST.read(RequestBodies.object(body));
        Scope scope = new Scope(
                request.get(PolicyFields.ENDPOINT),
                request.find(PolicyFields.SERVICE).orElse(null),
                null);
        Policy.Builder builder = Policy.builder(advisor.nameFor(scope), scope.endpoint());
        request.find(PolicyFields.SERVICE).ifPresent(builder::service);
        Policy empty = builder.build();
        List<CheckedCircuit> subjects =
                advisor.subjects(empty).stream().filter(CheckedCircuit::hasNorm).toList();
        if (subjects.isEmpty()) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "A suggestion takes a minute of healthy traffic, with 50 calls or more, and " + scope.endpoint()
                            + " has not had that in the last half hour.");
        }
        return Suggester.of(subjects, new Suggester.Agreement(request.find(LATENCY), request.find(AVAILABILITY)));
    }
}
