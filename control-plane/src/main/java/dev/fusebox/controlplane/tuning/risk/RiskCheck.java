package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.controlplane.editing.policy.PoliciesChanging;
import dev.fusebox.controlplane.editing.policy.PoliciesChanging.PolicyChange;
import dev.fusebox.controlplane.platform.api.Confirmation;
import dev.fusebox.controlplane.platform.api.Confirmation.Risk;
import dev.fusebox.controlplane.tuning.candidate.CandidateSpreading;
import dev.fusebox.internal.policy.CandidateMode;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Questions every dangerous write of a policy or a candidate, whichever route it came by. */
@Singleton
class RiskCheck {
    private final PolicyRisks risks;
    private final Confirmation confirmation;

    RiskCheck(PolicyRisks risks, Confirmation confirmation) {
        this.risks = risks;
        this.confirmation = confirmation;
    }

    void question(@Observes PoliciesChanging changing) {
        confirmation.require(risks.of(changing.changes()));
    }

    void question(@Observes CandidateSpreading spreading) {
        String note = spreading.mode() == CandidateMode.SHADOW
                ? " A shadow does that to no call, but promoting it would."
                : " A canary does that on the instances that run it.";
        PolicyChange change = new PolicyChange(spreading.draft().name(), spreading.live(), spreading.draft());
        confirmation.require(risks.of(List.of(change)).stream()
                .map(risk -> new Risk(risk.key(), risk.sentence() + note))
                .toList());
    }
}
