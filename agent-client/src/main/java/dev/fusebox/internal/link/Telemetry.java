package dev.fusebox.internal.link;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.adaptive.LimitChange;
import dev.fusebox.internal.adaptive.LimitState;
import dev.fusebox.internal.breaker.Period;
import dev.fusebox.internal.endpoint.EndpointStatus;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.EvidenceMessages;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AdaptiveLimit;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Forced;
import dev.fusebox.protocol.v1.PolicyVersion;
import dev.fusebox.protocol.v1.Transition;
import java.util.concurrent.TimeUnit;

/** Maps the engine's states and transitions to messages. Times become ages as of now. */
final class Telemetry {
    private Telemetry() {}

    static EndpointState state(String endpoint, EndpointStatus status, long now) {
        EndpointState.Builder message =
                EndpointState.newBuilder().setEndpoint(endpoint).setState(BreakerState.BREAKER_STATE_CLOSED);
        Period period = status.period();
        if (period != null) {
            message.setState(state(period.state())).setAgeMs(millis(now - period.troubleSince()));
            if (period.state() == CircuitState.OPEN) {
                message.setNextTrialInMs(millis(period.coolDown() - (now - period.since())));
            }
        }
        message.setDrill(status.trippedByDrill() && period != null && period.state() != CircuitState.CLOSED);
        if (status.forced() != null) {
            message.setForced(status.forced() == CircuitState.OPEN ? Forced.FORCED_OPEN : Forced.FORCED_CLOSED);
        }
        if (status.force() != null) {
            message.setOverrideId(status.force().id());
        }
        if (status.policy().breaker() != null) {
            message.setPolicy(version(status.policy().breaker().source()))
                    .setObserveOnly(status.policy().breaker().section().observeOnly());
        }
        if (status.declared() != null) {
            message.setDeclared(PolicyMessages.toMessage(status.declared()))
                    .setDeclaredWarning(status.declared().policy().description().orElse(""));
        }
        return message.build();
    }

    static Transition transition(TransitionBuffer.Numbered entry, long now) {
        var transition = entry.transition();
        Period period = transition.period();
        Transition.Builder message = Transition.newBuilder()
                .setNumber(entry.number())
                .setEndpoint(entry.endpoint())
                .setFrom(state(transition.from()))
                .setTo(state(period.state()))
                .setCause(Choices.word(transition.cause()))
                .setAgeMs(millis(now - period.since()))
                .setPolicy(version(transition.policy()))
                .setDrill(entry.drill())
                .setDroppedOffline(entry.droppedOffline())
                .setDroppedBacklogged(entry.droppedBacklogged());
        if (period.state() == CircuitState.OPEN) {
            message.setOpenForMs(millis(period.coolDown()));
        }
        if (transition.evidence() != null) {
            message.setEvidence(
                    EvidenceMessages.toMessage(transition.evidence()).putAllExceptions(entry.exceptions()));
        }
        return message.build();
    }

    static AdaptiveLimit limit(LimitState state, long now) {
        AdaptiveLimit.Builder message =
                AdaptiveLimit.newBuilder().setLimit(state.limit()).setBaselineNanos((long) state.baseline());
        LimitChange change = state.lastChange();
        if (change != null) {
            message.setLastChange(dev.fusebox.protocol.v1.LimitChange.newBuilder()
                    .setCause(Choices.word(change.cause()))
                    .setFrom(change.from())
                    .setTo(change.to())
                    .setAgeMs(millis(now - change.at()))
                    .setSuccesses(change.successes())
                    .setLatencyNanos((long) change.latency())
                    .setOverloads(change.overloads())
                    .setBaselineNanos((long) change.baseline()));
        }
        return message.build();
    }

    static PolicyVersion version(VersionedPolicy policy) {
        return PolicyVersion.newBuilder()
                .setName(policy.name())
                .setVersion(policy.version())
                .build();
    }

    static long millis(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(Math.max(0, nanos));
    }

    private static BreakerState state(CircuitState state) {
        return switch (state) {
            case CLOSED -> BreakerState.BREAKER_STATE_CLOSED;
            case OPEN -> BreakerState.BREAKER_STATE_OPEN;
            case HALF_OPEN -> BreakerState.BREAKER_STATE_HALF_OPEN;
        };
    }
}
