package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.traffic.Traffic;
import java.util.List;
import java.util.Optional;

/** Finds a hedge that no call may have. A hedged call is an idempotent one, which is what agents report. */
final class HedgeCheck {
    private HedgeCheck() {}

    /** Of all the circuits together, since a policy for a prefix may rightly hedge only some. */
    static Optional<Advice> of(List<CheckedCircuit> subjects) {
        List<CheckedCircuit> hedged = subjects.stream()
                .filter(subject -> subject.own(subject.resolved().hedge()).isPresent())
                .toList();
        return hedged.stream()
                .map(subject -> subject.usual().all().traffic())
                .reduce(Traffic::plus)
                .filter(traffic -> !traffic.idempotent() && traffic.judgedAttempts() > 0)
                .map(traffic -> hedged.get(0)
                        .advise(
                                Advice.Code.HEDGE_UNUSED,
                                Advice.Severity.INFO,
                                "hedge",
                                null,
                                "Code allowed a hedge for none of the last "
                                        + NumberWording.count(traffic.calls(), "call") + ", so none ever gets one."));
    }
}
