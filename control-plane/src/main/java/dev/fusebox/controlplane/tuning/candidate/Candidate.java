package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.internal.policy.Audience;
import dev.fusebox.internal.policy.CandidateMode;
import dev.fusebox.internal.policy.KnownParts;
import java.time.Instant;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A draft of a policy that is being tried. */
@Schema(description = "A draft of a policy that is being tried.")
public record Candidate(
        String name,

        @Schema(description = "What it runs as, and keeps if it is promoted. Otherwise the policy's history skips it.")
        long version,

        CandidateMode mode,
        @Schema(ref = "Policy") Map<String, Object> policy,

        @Schema(description = "A canary runs on this share of the instances that have all the labels.")
        double percent,

        Map<String, String> labels,
        boolean autoAbort,
        String author,
        Instant startedAt,

        @Schema(description = "When it last changed who runs it.")
        Instant since,

        long revision,

        @Schema(description = "No policy has its name yet. The other instances run what they did before.")
        boolean newPolicy) {
    public Policy draft() {
        return KnownParts.of(policy).policy();
    }

    PolicyOperation operation(PolicyOperation.Kind kind, Map<String, Object> arguments) {
        return new PolicyOperation(kind, new PolicyOperation.OfCandidate(name, revision, author), arguments);
    }

    public Audience audience() {
        return new Audience(percent, labels);
    }
}
