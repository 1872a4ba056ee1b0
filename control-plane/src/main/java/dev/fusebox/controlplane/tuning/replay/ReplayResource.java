package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolvers;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.Scope;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response.Status;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The route that replays. It saves nothing. */
@Path("replays")
@Tag(name = "Tuning")
public class ReplayResource {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Field<Policy> POLICY = Field.required("policy", RequestBodies.POLICY, "");
    private static final Field<String> SERVICE =
            Field.optional("service", PolicyFields.SERVICE.type(), "The circuit's service.");
    private static final Field<String> ENDPOINT = Field.optional(
            "endpoint",
            Texts.NAME,
            "With service, the circuit. By default, the busiest whose breaker the draft decides.");
    private static final Field<Duration> RANGE = Field.defaulting(
            "range",
            Durations.between(Duration.ofMinutes(1), DAY),
            "24h",
            "How far back: 24h by default, and at most.");

    @RequestSchema("ReplayRequest")
    private static final Shape REQUEST = new Shape(request -> {}, POLICY, SERVICE, ENDPOINT, RANGE);

    private static final int MOST_LOOKED_AT = 200;

    /** A replay keeps a core busy for up to a few seconds, which must not slow an override down. */
    private final Semaphore turns = new Semaphore(1, true);

    private final KnownCircuits circuits;
    private final PolicyResolvers resolvers;
    private final TrafficHistory traffic;
    private final Clock clock;

    ReplayResource(KnownCircuits circuits, PolicyResolvers resolvers, TrafficHistory traffic, Clock clock) {
        this.circuits = circuits;
        this.resolvers = resolvers;
        this.traffic = traffic;
        this.clock = clock;
    }

    @POST
    @RolesAllowed(Permission.READ)
    @Operation(summary = "What a draft's breaker would have done with one circuit's recorded traffic")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "ReplayRequest")))
    public Replay replay(InputStream body) throws InterruptedException {
        Values request = REQUEST.read(RequestBodies.object(body));
        Policy draft = request.get(POLICY);
        if (draft.breaker().filter(BreakerPolicy::enabled).isEmpty()) {
            throw new InvalidFieldException("policy.breaker", "is needed, since that is what is replayed");
        }
        Scope wanted = new Scope(
                request.find(ENDPOINT).orElse("*"), request.find(SERVICE).orElse(null), null);
        List<CircuitName> matched = KnownCircuits.within(
                        wanted,
                        KnownCircuits.within(Scope.of(draft), circuits.busiestFirst())
                                .toList())
                .limit(MOST_LOOKED_AT)
                .toList();
        PolicyResolver live = resolvers.of(matched);
        PolicyResolver drafted = live.withDraft(draft);
        CircuitName circuit = matched.stream()
                .filter(one -> PolicyResolver.isFromDraft(drafted.resolve(one).breaker()))
                .findFirst()
                .orElseThrow(
                        () -> new ProblemException(
                                Status.CONFLICT,
                                "There is nothing to replay: no known circuit of those asked for would take its breaker from this draft."));
        if (!turns.tryAcquire(10, TimeUnit.SECONDS)) {
            throw new ProblemException(Status.TOO_MANY_REQUESTS, "Other replays are running; try again shortly.");
        }
        try {
            return replay(circuit, drafted.resolve(circuit), live.resolve(circuit), request.get(RANGE));
        } finally {
            turns.release();
        }
    }

    private Replay replay(CircuitName circuit, ResolvedPolicy resolved, ResolvedPolicy live, Duration range) {
        List<MergedReports> rows = traffic
                .rows(List.of(circuit), clock.instant().minus(range), Duration.ofHours(1), DAY.plusHours(1))
                .getOrDefault(circuit, List.of())
                .stream()
                .map(TrafficRow::merged)
                .toList();
        Optional<Duration> timeout = Optional.ofNullable(resolved.timeout())
                .map(Sourced::section)
                .flatMap(section -> section.perAttempt().or(section::total));
        return Replayer.of(
                circuit,
                Objects.requireNonNull(resolved.breaker()),
                Optional.ofNullable(live.breaker()),
                timeout,
                rows);
    }
}
