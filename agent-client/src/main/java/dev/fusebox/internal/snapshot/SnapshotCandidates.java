package dev.fusebox.internal.snapshot;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Audience;
import dev.fusebox.internal.policy.CandidateMode;
import dev.fusebox.internal.policy.Candidates;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Candidate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** What a snapshot's candidates mean for this instance. Where one is refused, the live version stays. */
record SnapshotCandidates(Candidates candidates, List<RefusedPart> refusals) {
    static final SnapshotCandidates NONE = new SnapshotCandidates(Candidates.NONE, List.of());

    /** The test says whether this instance is in the audience of the named policy's canary. */
    static SnapshotCandidates of(List<Candidate> messages, BiPredicate<String, Audience> chosen) {
        Set<String> names = new HashSet<>();
        List<VersionedPolicy> shadows = new ArrayList<>();
        List<VersionedPolicy> canaries = new ArrayList<>();
        List<RefusedPart> refusals = new ArrayList<>();
        for (Candidate candidate : messages) {
            try {
                VersionedPolicy draft = PolicyMessages.fromMessage(candidate.getPolicy());
                switch (Choices.of(CandidateMode.class).read("mode", candidate.getMode())) {
                    case SHADOW -> shadows.add(draft);
                    case CANARY -> {
                        if (chosen.test(draft.name(), new Audience(candidate.getPercent(), candidate.getLabelsMap()))) {
                            canaries.add(draft);
                        }
                    }
                }
                names.add(draft.name());
            } catch (IllegalArgumentException e) {
                refusals.add(RefusedPart.candidate(candidate, e));
            }
        }
        return new SnapshotCandidates(new Candidates(names, shadows, canaries), refusals);
    }
}
