package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.CircuitState;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.Dropped;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.Evidence;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Transition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns an agent's messages into rows. Whatever it sent, the rows can be stored: one bad row would fail a whole batch. */
final class ReportConverter {
    private static final long LONGEST_MILLIS = Duration.ofDays(36_500).toMillis();
    private static final int LONGEST_REASON = 300;
    private static final int MAX_EXCEPTIONS = 5;

    /** Every policy and every override. */
    private static final int MAX_REFUSALS = 11_000;

    /** What most instances of a service have in common. */
    record Endpoint(
            String endpoint,
            @Nullable CircuitState forced,
            @Nullable String overrideId,
            @Nullable String policy,
            @Nullable Long policyVersion,
            boolean observeOnly) {}

    /** A breaker that is not closed. */
    record Trouble(
            UUID startId,
            String endpoint,
            CircuitState state,
            boolean forced,
            Instant since,
            @Nullable Instant nextTrialAt,
            boolean drill) {}

    private ReportConverter() {}

    static AppliedSnapshot holding(Applied applied) {
        List<Refusal> refusals = applied.getRefusalsList().stream()
                .limit(MAX_REFUSALS)
                .map(refusal -> new Refusal(
                        refusal.hasPolicy() ? text(refusal.getPolicy()) : null,
                        refusal.hasOverrideId() ? text(refusal.getOverrideId()) : null,
                        Texts.clean(refusal.getReason(), LONGEST_REASON)))
                .toList();
        return new AppliedSnapshot(
                applied.getRevision(),
                text(applied.getRevisionId()),
                applied.getRevisionTimeMs(),
                text(applied.getContentId()),
                applied.hasDivergedRevision() ? applied.getDivergedRevision() : null,
                refusals);
    }

    /** Thousands of agents send the same few names, so each is kept once. */
    static Endpoint endpoint(EndpointState message) {
        CircuitState forced = switch (message.getForced()) {
            case FORCED_OPEN -> CircuitState.OPEN;
            case FORCED_CLOSED -> CircuitState.CLOSED;
            case FORCED_UNSPECIFIED, UNRECOGNIZED -> null;
        };
        return new Endpoint(
                Texts.checkName("endpoint", message.getEndpoint()).intern(),
                forced,
                message.getOverrideId().isEmpty()
                        ? null
                        : text(message.getOverrideId()).intern(),
                message.hasPolicy() ? text(message.getPolicy().getName()).intern() : null,
                message.hasPolicy() ? message.getPolicy().getVersion() : null,
                message.getObserveOnly());
    }

    /** Null if the breaker is closed. */
    static @Nullable Trouble trouble(AgentIdentity agent, Endpoint endpoint, EndpointState message, Instant now) {
        CircuitState state = state(message.getState());
        if (state == CircuitState.CLOSED) {
            return null;
        }
        return new Trouble(
                agent.startId(),
                endpoint.endpoint(),
                state,
                endpoint.forced() != null,
                ago(message.getAgeMs(), now),
                message.hasNextTrialInMs() ? now.plusMillis(bounded(message.getNextTrialInMs())) : null,
                message.getDrill());
    }

    static NewEvent transition(AgentIdentity agent, Transition message, Instant time) {
        Details details = new Details.OfTransition(
                state(message.getFrom()),
                state(message.getTo()),
                text(message.getCause()),
                text(message.getPolicy().getName()),
                message.getPolicy().getVersion(),
                message.hasEvidence() ? evidence(message.getEvidence()) : null,
                message.hasOpenForMs() ? time.plusMillis(bounded(message.getOpenForMs())) : null,
                Dropped.byAgent(message.getDroppedOffline(), message.getDroppedBacklogged()),
                message.getDrill() ? Boolean.TRUE : null);
        String endpoint = Texts.checkName("endpoint", message.getEndpoint());
        return new NewEvent(
                EventType.TRANSITION,
                time,
                endpoint,
                agent.service(),
                agent.instance(),
                details,
                agent.startId(),
                message.getNumber());
    }

    static String text(String text) {
        return Texts.clean(text, Texts.MAX_NAME);
    }

    static Instant ago(long ageMillis, Instant now) {
        return now.minusMillis(bounded(ageMillis));
    }

    private static long bounded(long millis) {
        return Math.max(0, Math.min(millis, LONGEST_MILLIS));
    }

    private static Evidence evidence(dev.fusebox.protocol.v1.Evidence evidence) {
        return new Evidence(
                evidence.getCalls(),
                evidence.getFailures(),
                evidence.getSlowCalls(),
                evidence.getFailureThresholdPercent(),
                evidence.hasSlowThresholdPercent() ? evidence.getSlowThresholdPercent() : null,
                evidence.getExceptionsMap().entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(MAX_EXCEPTIONS)
                        .collect(Collectors.toMap(kind -> text(kind.getKey()), Map.Entry::getValue, Long::sum)),
                null);
    }

    private static CircuitState state(BreakerState state) {
        return switch (state) {
            case BREAKER_STATE_CLOSED -> CircuitState.CLOSED;
            case BREAKER_STATE_OPEN -> CircuitState.OPEN;
            case BREAKER_STATE_HALF_OPEN -> CircuitState.HALF_OPEN;
            case BREAKER_STATE_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("A breaker's state is missing or unknown");
        };
    }
}
