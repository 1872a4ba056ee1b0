package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.policy.OverrideAction;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What each kind of event adds. Stored as JSON under these names, which are also those of {@link Event}. */
public sealed interface Details {

    /** What a policy matched before an edit that moved it. The timeline finds the edit under that too. */
    record Previous(String endpoint, @Nullable String service) {}

    record OfPolicy(
            String author,
            long revision,
            String policy,
            long policyVersion,
            @Nullable Long restoredFrom,
            @Nullable Previous previous)
            implements Details {}

    /** With no author, the control plane decided it. */
    record OfCandidate(
            @Nullable String author,
            long revision,
            String policy,
            long policyVersion,
            @Nullable Double percent,
            @Nullable String reason)
            implements Details {}

    record OfOverride(
            @Nullable String author,
            long revision,
            UUID overrideId,
            OverrideAction action,
            @Nullable Double percent,
            @Nullable Long delayMillis,
            @Nullable String reason,
            @Nullable Instant expiresAt)
            implements Details {}

    record OfReset(String author, long revision, @Nullable String reason) implements Details {}

    /** For what concerns no endpoint. */
    record OfHousekeeping(@Nullable String author, @Nullable String token) implements Details {}

    /** What a service held, and gave up when it returned after the database was declared the truth. */
    record OfLoss(String reason) implements Details {}

    /** The reason is the request's summary, and for a rejection also why. */
    record OfChangeRequest(@Nullable String author, long changeRequest, String reason) implements Details {}

    record OfTarget(String author, String target) implements Details {}

    record OfTransition(
            CircuitState from,
            CircuitState to,
            String cause,
            String policy,
            long policyVersion,
            @Nullable Evidence evidence,
            @Nullable Instant nextTrialAt,
            @Nullable Dropped droppedBefore,
            @Nullable Boolean drill)
            implements Details {

        public OfTransition after(Dropped more) {
            return new OfTransition(
                    from, to, cause, policy, policyVersion, evidence, nextTrialAt, more.plus(droppedBefore), drill);
        }

        public OfTransition inDrill() {
            return new OfTransition(from, to, cause, policy, policyVersion, evidence, nextTrialAt, droppedBefore, true);
        }
    }
}
