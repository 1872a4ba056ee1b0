package dev.fusebox.controlplane.fleet;

import dev.fusebox.CircuitState;
import dev.fusebox.controlplane.history.Details;
import dev.fusebox.controlplane.history.EventType;
import dev.fusebox.controlplane.history.Evidence;
import dev.fusebox.controlplane.history.NewEvent;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Transition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns an agent's messages into rows. Whatever it sent, the rows can be stored: one bad row would fail a whole batch. */
final class Reported {
    private static final long LONGEST_MILLIS = Duration.ofDays(36_500).toMillis();
    private static final int LONGEST_REASON = 1000;

    record Holding(long revision, String revisionId, String contentId, List<Refusal> refusals) {}

    record State(
            UUID startId,
            String endpoint,
            CircuitState state,
            @Nullable CircuitState forced,
            @Nullable String overrideId,
            Instant since,
            @Nullable Instant nextTrialAt,
            @Nullable String policy,
            @Nullable Long policyVersion) {}

    private Reported() {}

    static Holding holding(Applied applied) {
        List<Refusal> refusals = applied.getRefusalsList().stream()
                .map(refusal -> new Refusal(
                        refusal.hasPolicy() ? text(refusal.getPolicy()) : null,
                        refusal.hasOverrideId() ? text(refusal.getOverrideId()) : null,
                        Texts.clean(refusal.getReason(), LONGEST_REASON)))
                .toList();
        return new Holding(
                applied.getRevision(), text(applied.getRevisionId()), text(applied.getContentId()), refusals);
    }

    static State state(AgentIdentity agent, EndpointState message, Instant now) {
        CircuitState forced = switch (message.getForced()) {
            case FORCED_OPEN -> CircuitState.OPEN;
            case FORCED_CLOSED -> CircuitState.CLOSED;
            case FORCED_UNSPECIFIED, UNRECOGNIZED -> null;
        };
        return new State(
                agent.startId(),
                Texts.checkName("endpoint", message.getEndpoint()),
                state(message.getState()),
                forced,
                message.getOverrideId().isEmpty() ? null : text(message.getOverrideId()),
                ago(message.getAgeMs(), now),
                message.hasNextTrialInMs() ? now.plusMillis(bounded(message.getNextTrialInMs())) : null,
                message.hasPolicy() ? text(message.getPolicy().getName()) : null,
                message.hasPolicy() ? message.getPolicy().getVersion() : null);
    }

    static NewEvent transition(AgentIdentity agent, Transition message, Instant time) {
        Details details = new Details.OfTransition(
                state(message.getFrom()),
                state(message.getTo()),
                text(message.getCause()),
                text(message.getPolicy().getName()),
                message.getPolicy().getVersion(),
                message.hasEvidence() ? evidence(message.getEvidence()) : null,
                message.hasOpenForMs() ? time.plusMillis(bounded(message.getOpenForMs())) : null);
        Scope scope = new Scope(Texts.checkName("endpoint", message.getEndpoint()), agent.service(), agent.instance());
        return new NewEvent(EventType.TRANSITION, time, scope, details, agent.startId(), message.getNumber());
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
                evidence.hasSlowThresholdPercent() ? evidence.getSlowThresholdPercent() : null);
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
