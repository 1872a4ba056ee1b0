package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.controlplane.editing.policy.ChangeApproved;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.CandidateMode;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Starts, changes or promotes a candidate once a second person has approved that. */
@Singleton
class ApprovedCandidates {
    private final Candidates candidates;

    ApprovedCandidates(Candidates candidates) {
        this.candidates = candidates;
    }

    void make(@Observes ChangeApproved approved) {
        ProposedChange change = approved.changes().get(0);
        Map<String, Object> request = new HashMap<>(approved.operation().arguments());
        switch (approved.operation().kind()) {
            case CANARY_START -> {
                request.put(CandidateFields.MODE.name(), Choices.word(CandidateMode.CANARY));
                request.put(
                        CandidateFields.POLICY.name(),
                        Objects.requireNonNull(change.after()).toMap());
                candidates.start(CandidateFields.START.read(request), approved.author());
            }
            case CANARY_CHANGE ->
                candidates.change(change.name(), null, CandidateFields.CHANGE.read(request), approved.author());
            case PROMOTION -> candidates.promote(change.name(), null, approved.author());
            case EDIT, APPLY, ROLLBACK, ADOPTION -> {}
        }
    }
}
