package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.controlplane.editing.policy.Plan.EndedCandidate;
import dev.fusebox.controlplane.editing.policy.RunningCandidates;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells the plan of an apply which candidates it would end. */
@Singleton
class CandidatesByPolicy implements RunningCandidates {
    private final Candidates candidates;

    CandidatesByPolicy(Candidates candidates) {
        this.candidates = candidates;
    }

    @Override
    public Map<String, EndedCandidate> byPolicy() {
        return candidates.all().stream()
                .collect(Collectors.toMap(
                        Candidate::name, one -> new EndedCandidate(one.mode(), one.version(), one.author())));
    }
}
